-- depends_on: {{ ref('int_station_years') }}
{% set watched = {
    'lwd_w_m2': 'lwd_w_m2',
    'lwu_w_m2': 'lwu_w_m2',
    'air_temperature_k': 'air_temperature_k',
    'relative_humidity_pct': 'if(relative_humidity_pct < 10, relative_humidity_pct, null)',
    'swd_w_m2': 'if(solar_zenith_deg < 80, swd_w_m2, null)',
    'dif_w_m2': 'if(solar_zenith_deg < 80, dif_w_m2, null)',
    'swu_w_m2': 'if(solar_zenith_deg < 80, swu_w_m2, null)',
} %}

with minutes as (
    select
        *,
        least(*columns('^qc_(.*_possible|.*_varies|tracker|rayleigh)$')) as passes_removing_tests
    from {{ ref('int_radflux_minutes') }}
    where {{ in_partition('station_code', 'year') }}
),

quarter_days as (
    select
        station_code,
        year,
        time_bucket(interval 6 hour, time_utc) as start_utc,
        count(*) as n_rows,
        sum(if(lwd_w_m2 is null, 0, step_minutes)) as lwd_minutes,
        count(qc_closure) as n_closure_tested,
        count_if(not qc_closure) as n_closure_failed,
        count_if(not qc_tracker) as n_tracker_off,
        count(*) filter (where not passes_removing_tests) as n_removed,
        [
            {% for name, values in watched.items() %}
                case
                    when not bool_and(qc_{{ modules.re.sub('_(w_m2|k|pct)$', '', name) }}_varies) then '{{ name }}'
                    when count({{ values }}) < greatest(0.9 * count(*), 54) then null
                    when min({{ values }}) = max({{ values }}) then '{{ name }}'
                end,
            {% endfor %}
        ] as stuck
    from minutes
    group by station_code, year, start_utc
)

select
    station_code,
    year,
    date_trunc('month', start_utc)::date as month_start,
    sum(n_rows)::integer as n_minutes,
    sum(lwd_minutes) / (1440 * day(last_day(month_start))) as lwd_coverage,
    sum(n_closure_failed) / nullif(sum(n_closure_tested), 0) as closure_failed_share,
    coalesce(sum(n_tracker_off), 0) / sum(n_rows) as tracker_off_share,
    sum(n_removed) / sum(n_rows) as removed_share,
    nullif(array_to_string(list_sort(list_distinct(flatten(list(stuck)))), ' '), '') as stuck_sensors
from quarter_days
group by station_code, year, month_start
order by month_start
