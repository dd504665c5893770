with scores as (
    select
        model,
        protocol,
        train_station,
        fold,
        unnest(grid_scores, recursive := true)  -- noqa: AL03
    from {{ sky_fits() }}
)

-- One search serves every test station and normalisation, so it is listed once.
select distinct * from scores
order by all
