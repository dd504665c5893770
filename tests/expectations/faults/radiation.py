_MINUTES = "intermediate.int_radflux_minutes"
_ONE_DAY = "station_code = 'XNY' and time_utc::date = '2019-04-10'"

FAULTS = {
    ("raw_radiation", "finite"): f"update raw.radiation_minutes set lwd_w_m2 = 'nan' where {_ONE_DAY}",
    ("sky_minutes", "unique"): f"insert into {_MINUTES} from {_MINUTES} limit 1",
    ("sky_minutes", "cloud_fraction_sw_in_range"): f"update {_MINUTES} set cloud_fraction_sw = 'nan' where {_ONE_DAY}",
    ("sky_minutes", "cloud_fraction_lw_in_range"): f"update {_MINUTES} set cloud_fraction_lw = -0.01 where {_ONE_DAY}",
    ("sky_minutes", "finite"): f"update {_MINUTES} set swd_clear_w_m2 = 'nan' where {_ONE_DAY}",
    ("sky_minutes", "none_lost"): f"delete from {_MINUTES} where {_ONE_DAY}",
}
