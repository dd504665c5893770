-- The station-years that have an observer or a ceilometer.
select
    years.station_code,
    years.year,
    years.start_utc,
    years.end_utc,
    md5(years.fingerprint || {{ spans_digest() }}) as fingerprint
from {{ ref('int_station_years') }} as years
inner join {{ ref('stg_file_spans') }} as spans
    on years.station_code = spans.site_code and years.year = year(spans.first_time_utc)
where spans.raw_table in ('observer_reports', 'ceilometer_minutes')
group by years.station_code, years.year, years.start_utc, years.end_utc, years.fingerprint
