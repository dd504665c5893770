select * from {{ ref('printed_scores') }}
