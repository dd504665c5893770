-- One row per site, profile and channel in which clouds can be sought, with the sounding that it is averaged into.
with signals as (
    {{ current_rows('lidar_signals', key=['site_code', 'time_utc', 'channel']) }}
),

chosen as (
    select
        {{ setting('lidar.wavelength_nm') }} as wavelength_nm,
        {{ setting('lidar.sounding_minutes', 'integer') }} as sounding_minutes
)

select
    signals.site_code,
    signals.time_utc,
    signals.time_utc + to_seconds(coalesce(signals.duration_s, 0)) as end_time_utc,
    -- By the middle of a profile, so that a start a second early does not put it into the slot before.
    floor((epoch(signals.time_utc) + coalesce(signals.duration_s, 0) / 2) / 60 / chosen.sounding_minutes)::bigint
        as sounding_slot,
    signals.channel,
    signals.kind,
    coalesce(signals.wavelength_nm, chosen.wavelength_nm, 532) as wavelength_nm,
    signals.polarisation,
    signals.shots,
    signals.zenith_deg,
    signals.first_range_m,
    signals.range_step_m,
    len(signals.signal) as bins,
    signals.signal,
    signals.m44,
    list_min(signals.instrument_bases_m) as instrument_base_height_m
from signals
cross join chosen
where coalesce(abs(signals.wavelength_nm - chosen.wavelength_nm) < 1, signals.is_elastic)
