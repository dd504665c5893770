with sites as (
    select
        site_code,
        count(*) filter (has_doubted_value) as n_doubted,
        count(*) filter (high_cloud = 'unobservable' and code_scheme != 'rihmi' and high_form_code = 9) as n_false_ch_9,
        count(*) filter (high_cloud = 'unobservable' and code_scheme != 'rihmi' and total_amount_code = 0) as n_blind,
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
            if(n_blind > 0, n_blind || ' clear report(s) say nothing of high cloud, as at automatic stations.', null),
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
