from skyhouse.python_models.sky.planning import plan_stations
from skyhouse.warehouse.modelling import Rows, as_arrays


def model(dbt, session):  # type: ignore[no-untyped-def]
    days = Rows(session, dbt.ref("int_sky_days")).fetch(order_by="station_code, day_utc")
    return plan_stations(as_arrays(days))
