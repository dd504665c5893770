FAULTS = {
    ("climate_means", "possible"): "update marts.climate_means set mean = 1.2 where quantity = 'cloud_fraction_lw'",
    ("label_availability", "counts_every_minute"): "delete from marts.label_availability where station_code = 'XNY'",
}
