-- Seasonal Theil-Sen slope and Mann-Kendall test: each month is compared only with the same month of other years.
with months as (
    select
        station_code,
        quantity,
        year,
        month(start_utc) as month,
        mean
    from {{ ref('climate_means') }}
    -- The combined fraction would show a trend wherever its share of shortwave minutes changed.
    where period = 'month' and quantity != 'cloud_fraction'
),

-- Shortwave is zero in every polar night, and those months would pull the median slope to zero.
informative as (
    select * from months
    where mean is not null
    qualify bool_or(mean != 0) over (partition by station_code, quantity, month)
),

months_per_year as (
    select
        station_code,
        quantity,
        year,
        count(*) as n_months
    from informative
    group by all
),

records as (
    select
        station_code,
        quantity,
        min(year) as first_year,
        max(year) as last_year,
        count(*) filter (n_months >= 3) as n_years,
        sum(n_months) as n_months
    from months_per_year
    group by all
),

pairs as (
    select
        one.station_code,
        one.quantity,
        one.year,
        other.year as other_year,
        sign(one.mean - other.mean) as direction,
        10 * (one.mean - other.mean) / (one.year - other.year) as slope_per_decade
    from informative as one
    inner join informative as other
        on
            one.station_code = other.station_code
            and one.quantity = other.quantity
            and one.month = other.month
            and one.year != other.year
),

year_pairs as (
    select
        station_code,
        quantity,
        year,
        other_year,
        sum(direction) as score
    from pairs
    group by all
),

years as (
    select
        station_code,
        quantity,
        sum(score) filter (year > other_year) as score,
        sum(score * score) / 2 + sum(score) ** 2 as squares
    from year_pairs
    group by station_code, quantity, year
),

slopes as (
    select
        station_code,
        quantity,
        list_sort(list(slope_per_decade)) as ranked,
        median(slope_per_decade) as slope_per_decade
    from pairs
    where year > other_year
    group by all
),

anomalies as (
    select
        informative.station_code,
        informative.quantity,
        informative.year,
        12 * informative.year + informative.month as month_number,
        informative.mean - slopes.slope_per_decade * informative.year / 10 as detrended,
        (detrended - avg(detrended) over same_month) / nullif(round(stddev_pop(detrended) over same_month, 9), 0)
            as anomaly
    from informative
    inner join slopes on informative.station_code = slopes.station_code and informative.quantity = slopes.quantity
    window same_month as (partition by informative.station_code, informative.quantity, informative.month)
),

-- Taking out a mean and a trend lowers the correlation of neighbouring months by about (2 + 4r) / months.
memories as (
    select
        one.station_code,
        one.quantity,
        count(distinct one.year) as n,
        avg(one.anomaly * later.anomaly) as sample_r,
        least(greatest(sample_r + (2 + 4 * sample_r) / count(one.anomaly), 0), 0.99) as r,
        -- The correlation of one year's mean with the next, if that of months k apart is r^k.
        r * (1 - r ** 12) ** 2 / (12 * (1 - r ** 2) - 2 * r * (1 - r ** 12)) as yearly_r
    from anomalies as one
    left join anomalies as later
        on
            one.station_code = later.station_code
            and one.quantity = later.quantity
            and one.month_number + 1 = later.month_number
    group by one.station_code, one.quantity
),

-- The factor of Hamed and Rao (1998), by which correlation between years widens the score's variance.
inflations as (
    select
        station_code,
        quantity,
        1 + 2 * yearly_r * list_sum([(n - k) * (n - k - 1) * (n - k - 2) * r ** (12 * k - 12) for k in range(1, n)])
        / (n * (n - 1) * (n - 2)) as variance_inflation
    from memories
),

-- Summing over months before squaring gives the variance of Hirsch and Slack (1984, doi:10.1029/WR020i006p00727),
-- which includes the covariance between the months of a year and allows for ties and gaps.
tests as (
    select
        years.station_code,
        years.quantity,
        inflations.variance_inflation,
        sqrt(inflations.variance_inflation * sum(years.squares) / 3) as score_sd,
        sum(years.score) / greatest(score_sd, 1e-9) as z_score
    from years
    inner join inflations on years.station_code = inflations.station_code and years.quantity = inflations.quantity
    group by years.station_code, years.quantity, inflations.variance_inflation
),

series as (
    select distinct
        station_code,
        quantity
    from months
),

trends as (
    select
        records.station_code,
        records.quantity,
        slopes.slope_per_decade,
        greatest(round((len(slopes.ranked) - 1.959964 * tests.score_sd) / 2), 1)::integer as low_rank,
        slopes.ranked[low_rank] as slope_low_per_decade,
        slopes.ranked[-low_rank] as slope_high_per_decade,
        tests.variance_inflation,
        tests.z_score,
        {{ chi2_p_value('(tests.z_score ** 2)') }} as p_value
    from records
    inner join slopes on records.station_code = slopes.station_code and records.quantity = slopes.quantity
    inner join tests on records.station_code = tests.station_code and records.quantity = tests.quantity
    where records.n_years >= {{ setting('climatology.min_trend_years') }}
)

select
    series.station_code,
    series.quantity,
    trends.slope_per_decade,
    trends.slope_low_per_decade,
    trends.slope_high_per_decade,
    trends.variance_inflation,
    trends.z_score,
    trends.p_value,
    trends.p_value < 0.05 as is_significant,
    records.first_year,
    records.last_year,
    coalesce(records.n_years, 0) as n_years,
    coalesce(records.n_months, 0)::bigint as n_months,
    case
        when trends.slope_per_decade is null
            then format(
                'A trend needs {} years with three or more monthly means each; this record has {}.',
                {{ setting('climatology.min_trend_years', 'integer') }},
                coalesce(records.n_years, 0)
            )
    end as withheld_reason
from series
left join records on series.station_code = records.station_code and series.quantity = records.quantity
left join trends on series.station_code = trends.station_code and series.quantity = trends.quantity
order by series.station_code, series.quantity
