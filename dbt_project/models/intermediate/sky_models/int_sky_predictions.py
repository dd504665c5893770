import pyarrow as pa

from skyhouse.python_models.sky import tables
from skyhouse.warehouse.modelling import Partition, Rows, stream_partitions
from skyhouse.warehouse.sky_experiments import sky_experiments


def model(dbt, session):  # type: ignore[no-untyped-def]
    dbt.ref("int_sky_experiments")
    dbt.ref("int_sky_fits")  # It has put every model in the store.
    experiments = sky_experiments(session, Rows(session, dbt.ref("int_sky_inputs")))

    def predict(plan: Partition) -> pa.Table | None:
        if plan["experiment"] not in (("own", "study") if plan["protocol"] else ("pooled",)):
            return None
        station, fits = experiments.run(plan["experiment"], plan)
        return tables.prediction_rows(station, plan["experiment"], fits)

    return stream_partitions(session, tables.PREDICTIONS, predict)
