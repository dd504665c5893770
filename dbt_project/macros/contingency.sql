{# Statistics of a 2 x 2 table with the columns n_neither, n_observer_only, n_lidar_only and n_both. #}

{% macro collocation_rules() -%}
    ['as_described', 'as_published']
{%- endmacro %}

{% macro contingency_counts(weight='1') -%}
    {%- for cell in ['neither', 'observer_only', 'lidar_only', 'both'] %}
        coalesce(sum({{ weight }}) filter (situation = '{{ cell }}'), 0)::bigint as n_{{ cell }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{# The lidar is the reference. Each is NULL where a zero would make it meaningless or infinite. #}
{% macro contingency_statistic(name) -%}
    {%- set a, b, c, d = 'n_neither::double', 'n_observer_only::double', 'n_lidar_only::double', 'n_both::double' -%}
    {%- set lidar_no, lidar_yes = '(%s + %s)' % (a, b), '(%s + %s)' % (c, d) -%}
    {%- set observer_no, observer_yes = '(%s + %s)' % (a, c), '(%s + %s)' % (b, d) -%}
    {%- set total = '(%s + %s)' % (lidar_no, lidar_yes) -%}
    {%- set determinant = '(%s * %s - %s * %s)' % (a, d, b, c) -%}
    (
    {%- if name == 'chi2_independence' -%}
        {{ total }} * {{ determinant }} ** 2
        / nullif({{ lidar_no }} * {{ lidar_yes }} * {{ observer_no }} * {{ observer_yes }}, 0)
    {%- elif name == 'chi2_homogeneity' -%}
        {#- The study's equation 9: the lidar's totals against the observer's, which differ by b - c each. -#}
        {{ total }} * ({{ b }} - {{ c }}) ** 2 / nullif({{ observer_no }} * {{ observer_yes }}, 0)
    {%- elif name == 'chi2_mcnemar' -%}
        ({{ b }} - {{ c }}) ** 2 / nullif({{ b }} + {{ c }}, 0)
    {%- elif name == 'odds_ratio' -%}
        nullif({{ a }} * {{ d }}, 0) / nullif({{ b }} * {{ c }}, 0)
    {%- elif name == 'log_odds_ratio_error' -%}
        sqrt(1 / nullif({{ a }}, 0) + 1 / nullif({{ b }}, 0) + 1 / nullif({{ c }}, 0) + 1 / nullif({{ d }}, 0))
    {%- elif name == 'kappa' -%}
        2 * {{ determinant }}
        / nullif({{ lidar_no }} * {{ observer_yes }} + {{ lidar_yes }} * {{ observer_no }}, 0)
    {%- elif name == 'hit_rate' -%}
        {{ d }} / nullif({{ lidar_yes }}, 0)
    {%- elif name == 'false_alarm_rate' -%}
        {{ b }} / nullif({{ lidar_no }}, 0)
    {%- elif name == 'false_alarm_ratio' -%}
        {{ b }} / nullif({{ observer_yes }}, 0)
    {%- else -%}
        {{ exceptions.raise_compiler_error('No statistic is named ' ~ name) }}
    {%- endif -%}
    )
{%- endmacro %}

{#
    The upper tail of chi-squared with one degree of freedom, erfc(sqrt(x / 2)), which DuckDB lacks. Small values take
    the series and large ones the continued fraction of Abramowitz and Stegun, 26.2.11 and 26.2.14: twelve digits.
#}
{% macro chi2_p_value(x) -%}
    if(
        {{ x }} < 6,
        1 - sqrt(2 * {{ x }} / pi()) * exp(-{{ x }} / 2)
        * list_reduce(range(61, 1, -2)::double[], lambda tail, k: 1 + tail * {{ x }} / k, 1::double),
        sqrt(2 / pi()) * exp(-{{ x }} / 2)
        / list_reduce(range(80, 0, -1)::double[], lambda tail, k: sqrt({{ x }}) + k / tail, sqrt({{ x }}))
    )
{%- endmacro %}
