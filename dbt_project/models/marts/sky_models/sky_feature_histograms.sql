-- depends_on: {{ ref('int_sky_station_runs') }}
{% set bin_widths = {
    'lwd_w_m2': 5, 'air_temperature_k': 1, 'relative_humidity_pct': 2, 'vapour_ratio_hpa_k': 0.0005, 'solar_zenith_deg': 2,
} %}

with minutes as (
    select * from {{ ref('int_sky_inputs') }}
    where {{ in_partition('station_code') }} and air_temperature_k is not null
)

{% for feature, width in bin_widths.items() %}
    select
        station_code,
        '{{ feature }}' as feature,
        round(floor({{ feature }} / {{ width }}) * {{ width }}, 4) as bin_start,
        {{ width }}::double as bin_width,
        count(*) as n_minutes
    from minutes
    where {{ feature }} is not null
    group by station_code, bin_start
    {{ 'union all' if not loop.last }}
{% endfor %}
