FAULTS = {
    ("source_files", "none_lost"): "delete from raw.source_files where file_id = 1",
    (
        "source_files",
        "rows_kept",
    ): "delete from raw.radiation_minutes where station_code = 'XNY' and hour(time_utc) = 3",
}
