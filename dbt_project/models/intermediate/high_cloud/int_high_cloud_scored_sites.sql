-- One row per site with models. Its scores depend only on their answers and on what was seen.
with digests as (
    select
        site_code,
        hash(model, protocol, fold, training_sample, times_utc, probabilities) as digest
    from {{ ref('int_high_cloud_fits') }}
    union all
    select
        site_code,
        hash(truth, time_utc, seen_at_utc, high_cloud, is_filtered) as digest
    from {{ ref('int_high_cloud_truths') }}
)

select
    site_code,
    sum(digest)::varchar as fingerprint
from digests
where site_code in (select fits.site_code from {{ ref('int_high_cloud_fits') }} as fits)
group by site_code
