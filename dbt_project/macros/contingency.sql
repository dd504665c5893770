{# Statistics of a 2 x 2 table with the columns n_neither, n_observer_only, n_lidar_only and n_both. #}

{% macro collocation_rules() -%}
    ['as_described', 'as_published']
{%- endmacro %}

{% macro summed_counts() -%}
    {%- for cell in ['n_neither', 'n_observer_only', 'n_lidar_only', 'n_both'] %}
        coalesce(sum({{ cell }}), 0)::bigint as {{ cell }}{{ ',' if not loop.last }}
    {%- endfor %}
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
    The upper tail of chi-squared with one degree of freedom, which DuckDB lacks, to twelve digits. Small values take
    the series of the incomplete gamma function, and large ones Craig's integral for erfc by the midpoint rule.
#}
{% macro chi2_p_value(x) -%}
    if(
        {{ x }} < 2,
        1 - exp(-{{ x }} / 2) * list_sum([pow({{ x }} / 2, k + 0.5) / gamma(k + 1.5) for k in range(20)]),
        list_avg([exp(-{{ x }} / 2 / pow(sin(pi() / 2 * (k + 0.5) / 200), 2)) for k in range(200)])
    )
{%- endmacro %}
