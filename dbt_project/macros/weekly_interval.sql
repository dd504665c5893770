{#
    An aggregate over one row per week: half the width of a 95 % interval, from each week's influence on an estimate.
    Weeks count as independent, since neighbouring reports are not (Obuchowski 1997, doi:10.2307/2533958).
#}
{% macro weekly_margin(influence) -%}
    1.96 * sqrt(sum(pow({{ influence }}, 2) order by week_utc) * count(*) / nullif(count(*) - 1, 0))
{%- endmacro %}

{# The columns `name`_low and `name`_high, kept between 0 and 1, and null without a margin. #}
{% macro share_interval(share, margin, name) -%}
    if({{ share }} - {{ margin }} < 0, 0, {{ share }} - {{ margin }}) as {{ name }}_low,
    if({{ share }} + {{ margin }} > 1, 1, {{ share }} + {{ margin }}) as {{ name }}_high
{%- endmacro %}
