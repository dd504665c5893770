{% for area in ['radflux', 'sky_models', 'observers', 'lidar', 'high_cloud'] %}
    select
        site_code,
        topic,
        message
    from {{ ref('int_' ~ area ~ '_notices') }}
    {{ 'union all' if not loop.last }}
{% endfor %}
order by site_code, topic, message
