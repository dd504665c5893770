select
    {{ sky_fit_key() | join(', ') }},
    unnest(confusion, recursive := true),  -- noqa: AL03
    is_stale
from {{ sky_fits() }}
order by all
