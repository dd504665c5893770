from datetime import datetime

import pyarrow as pa

from skyhouse.python_models.lidar.schema import SOUNDING_SCHEMA
from skyhouse.warehouse.modelling import Partition, Rows, stored_settings, stream_partitions


def model(dbt, session):  # type: ignore[no-untyped-def]
    dbt.ref("int_lidar_months")
    signals = Rows(session, dbt.ref("stg_lidar_signals"))
    settings = stored_settings(session).lidar

    def retrieve(month: Partition) -> pa.Table:
        from skyhouse.python_models.lidar import soundings

        place = soundings.Place(month["latitude"], month["elevation_m"], month["high_cloud_base_m"])
        criteria = soundings.Criteria(settings.detection_sigmas, settings.min_scattering_ratio)

        def fetch(start: datetime, end: datetime, columns: str = "*") -> pa.Table:
            where = "site_code = ? and time_utc between ? and ?"
            return signals.fetch(where, month["site_code"], start, end, columns=columns, order_by="time_utc, channel")

        contents = fetch(month["first_time_utc"], month["last_time_utc"], "time_utc, sounding_slot, bins")
        batches = (
            soundings.retrieve_soundings(fetch(*period), place, criteria) for period in soundings.periods(contents)
        )
        return pa.concat_tables([SOUNDING_SCHEMA.empty_table(), *batches])

    return stream_partitions(session, SOUNDING_SCHEMA, retrieve)
