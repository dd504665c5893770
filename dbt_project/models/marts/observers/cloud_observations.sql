with decoded as (
    select
        reports.*,
        total.tenths as total_cloud_tenths,
        total.okta as total_cloud_okta,
        total.fraction as total_cloud_fraction,
        low.tenths as low_cloud_tenths,
        forms.high_cloud as reported_high_cloud,
        forms.form,
        coalesce(total.is_obscured, false) as is_sky_obscured,
        coalesce(low.is_closed, false) as is_deck_closed,
        reports.code_table = 'wmo' and reports.high_form_code = 9 as says_ch_9
    from {{ ref('stg_observer_reports') }} as reports
    left join {{ ref('cloud_amount_codes') }} as total
        on reports.code_table = total.code_table and reports.total_amount_code = total.code
    left join {{ ref('cloud_amount_codes') }} as low
        on reports.code_table = low.code_table and reports.low_amount_code = low.code
    left join {{ ref('high_cloud_form_codes') }} as forms
        on reports.code_table = forms.code_table and reports.high_form_code = forms.code
),

months as (
    select
        site_code,
        code_scheme,
        date_trunc('month', time_utc) as month_utc,
        -- Some old records write CH 9, cirrocumulus, for "cannot be seen". They never say CH 0, and CH 9 is in about
        -- 40% of their reports, against 1% elsewhere. A few prove nothing, unless one sees through a closed deck.
        count(*) filter (high_form_code = 0) = 0
        and count(*) filter (says_ch_9) > 0.1 * count(high_form_code)
        and (count(*) filter (says_ch_9) >= 5 or bool_or(says_ch_9 and is_deck_closed)) as misuses_ch_9,
        -- A ceilometer gives amounts but never CH, and its clear sky says nothing of cirrus.
        count(high_form_code) = 0 and count(*) filter (total_cloud_okta between 1 and 7) >= 10 as is_automatic
    from decoded
    group by all
),

labelled as (
    select
        decoded.*,
        case
            when decoded.is_sky_obscured or decoded.is_deck_closed then 'unobservable'
            when decoded.code_scheme = 'synop' and decoded.total_amount_code is null then 'unobservable'
            when months.is_automatic or (decoded.says_ch_9 and months.misuses_ch_9) then 'unobservable'
            when decoded.reported_high_cloud is not null then decoded.reported_high_cloud
            -- SYNOP leaves out the cloud group under a clear sky.
            when decoded.code_table = 'wmo' and decoded.total_amount_code = 0 then 'absent'
            else 'unobservable'
        end as high_cloud
    from decoded
    left join months
        on
            decoded.site_code = months.site_code
            and decoded.code_scheme = months.code_scheme
            and date_trunc('month', decoded.time_utc) = months.month_utc
)

select
    labelled.site_code,
    labelled.time_utc,
    labelled.total_cloud_tenths,
    labelled.total_cloud_okta,
    labelled.total_cloud_fraction,
    labelled.low_cloud_tenths,
    labelled.is_sky_obscured,
    labelled.high_cloud,
    if(labelled.high_cloud = 'present', labelled.form, null) as high_cloud_form,
    {{ passes_amount_filter(
        'labelled.total_cloud_tenths', setting('observers.clear_max_tenths'), setting('observers.cloudy_min_tenths')
    ) }} as is_in_filtered_sample,
    {{ zenith_deg(cos_solar_zenith('labelled.time_utc', 'sites.latitude', 'sites.longitude')) }} as solar_zenith_deg,
    labelled.station_id,
    labelled.code_scheme,
    labelled.total_amount_code,
    labelled.high_form_code,
    labelled.has_doubted_value
from labelled
left join {{ ref('sites') }} as sites on labelled.site_code = sites.site_code
order by labelled.site_code, labelled.time_utc
