-- One row per site with models. Its scores depend only on their answers and on what was seen.
with digests as (
    select
        site_code,
        hash(fits) as digest
    from {{ ref('int_high_cloud_fits') }} as fits
    union all
    select
        site_code,
        hash(truths) as digest
    from {{ ref('int_high_cloud_truths') }} as truths
    semi join {{ ref('int_high_cloud_fits') }} using (site_code)
)

select
    site_code,
    sum(digest)::varchar as fingerprint
from digests
group by site_code
