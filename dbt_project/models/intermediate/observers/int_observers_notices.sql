with sites as (
    select
        site_code,
        count(*) filter (has_doubted_value) as n_doubted,
        count(*) filter (high_cloud = 'unobservable' and code_scheme != 'rihmi' and high_form_code = 9) as n_false_ch_9,
        list_sort(list_distinct(list(distinct station_id))) as stations
    from {{ ref('cloud_observations') }}
    group by site_code
),

notices as (
    select
        site_code,
        unnest([
            if(n_doubted > 0, n_doubted || ' report(s) lose a value that their provider flags as doubtful.', null),
            if(n_false_ch_9 > 0, n_false_ch_9 || ' report(s) of cirrocumulus (CH 9) stand for a hidden sky.', null),
            if(
                len(stations) > 1,
                'Reports of stations ' || array_to_string(stations, ', ') || ' are mixed; set its observer_station.',
                null
            )
        ]) as message
    from sites
)

select
    site_code,
    'observers' as topic,
    message
from notices
where message is not null
