with pairs as (
    select
        *,
        unnest(['all', if(solar_zenith_deg < 90, 'day', 'night')]) as sample,
        estimated_fraction - true_fraction as error,
        abs(round(8 * estimated_fraction) - round(8 * true_fraction)) as error_oktas
    from {{ ref('cloud_fraction_pairs') }}
),

scores as (
    select
        station_code,
        truth,
        method,
        sample,
        count(*) as n_pairs,
        avg(error) as bias,
        avg(abs(error)) as mean_absolute_error,
        sqrt(avg(error * error)) as root_mean_square_error,
        nullif(corr(estimated_fraction, true_fraction), 'nan') as correlation,
        avg((error_oktas <= 1)::integer) as share_within_1_okta,
        avg((error_oktas <= 2)::integer) as share_within_2_oktas,
        avg(({{ sky_condition('estimated_fraction') }} = {{ sky_condition('true_fraction') }})::integer)
            as share_same_sky_condition
    from pairs
    group by station_code, truth, method, sample
)

-- Rounded, because the last digits of a sum depend on the order of its rows.
select
    station_code,
    truth,
    method,
    sample,
    n_pairs,
    round(columns(* exclude (station_code, truth, method, sample, n_pairs)), 6)
from scores
order by station_code, truth, method, sample
