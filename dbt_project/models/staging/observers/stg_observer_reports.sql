-- One row per site and time: the report that counts, without the values that its provider doubts.
{% set values = ['total_amount', 'low_amount', 'high_form'] %}

with delivered as (
    select
        {% for value in values %}
            coalesce(case reports.code_scheme
                when 'rihmi' then try_cast(reports.{{ value }}_flag as int) > {{ setting('observers.max_rihmi_flag') }}
                when 'isd' then reports.{{ value }}_flag in ('2', '3', '6', '7')
            end, false) and reports.{{ value }}_code is not null as doubts_{{ value }},
        {% endfor %}
        reports.*
    from {{ source('raw', 'observer_reports') }} as reports
    inner join {{ ref('stg_files') }} as files on reports.file_id = files.file_id
    where files.status = 'loaded'
    -- Not `current_rows`: a correction outranks its bulletin whatever the files' ranks, and a blank hides nothing.
    qualify row_number() over (
        partition by reports.site_code, reports.time_utc
        order by
            coalesce(reports.correction, 0) desc,
            coalesce(reports.total_amount_code, reports.high_form_code) is null asc,
            files.file_rank asc,
            (reports.station_id, reports.high_form_code, reports.total_amount_code, reports.low_amount_code) asc
    ) = 1
)

select
    site_code,
    time_utc,
    station_id,
    code_scheme,
    if(code_scheme = 'rihmi', 'rihmi', 'wmo') as code_table,
    {% for value in values %}
        if(doubts_{{ value }}, null, {{ value }}_code) as {{ value }}_code,
    {% endfor %}
    doubts_total_amount or doubts_low_amount or doubts_high_form as has_doubted_value
from delivered
