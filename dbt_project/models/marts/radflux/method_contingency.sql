{% set methods = ['sw', 'lw', 'apcada', 'van_den_broeke'] %}
{% set pairs = [
    ('sw', 'lw'), ('sw', 'apcada'), ('sw', 'van_den_broeke'),
    ('lw', 'apcada'), ('lw', 'van_den_broeke'), ('apcada', 'van_den_broeke'),
] %}

-- Counting each combination of all methods first reads the minutes once.
with combinations as (
    select
        station_code,
        solar_zenith_deg < 90 as is_daylight,
        {% for method in methods %}
            {{ sky_condition('cloud_fraction_' ~ method) }} as {{ method }},
        {% endfor %}
        count(*) as n_minutes
    from {{ ref('int_radflux_minutes') }}
    group by all
),

pairs as (
    {% for first, second in pairs %}
        select
            station_code,
            is_daylight,
            '{{ first }}' as method_a,
            '{{ second }}' as method_b,
            {{ first }} as sky_condition_a,
            {{ second }} as sky_condition_b,
            sum(n_minutes)::bigint as n_minutes
        from combinations
        where {{ first }} is not null and {{ second }} is not null
        group by all
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    *,
    n_minutes / sum(n_minutes) over (partition by station_code, is_daylight, method_a, method_b) as share
from pairs
order by all
