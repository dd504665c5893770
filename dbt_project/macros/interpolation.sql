{#
    `value`, with nulls filled linearly in `axis` from the rows of one `partition`. Beyond the first and the last known
    value it stays null, where DuckDB's `fill` alone would extrapolate.
#}
{% macro interpolated(value, axis, partition) %}
    {%- set ordered = 'partition by ' ~ partition ~ ' order by ' ~ axis -%}
    case
        when count({{ value }}) over ({{ ordered }} rows between unbounded preceding and current row) > 0
            and count({{ value }}) over ({{ ordered }} rows between current row and unbounded following) > 0
            then fill({{ value }}) over ({{ ordered }})
    end
{% endmacro %}
