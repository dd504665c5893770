import pyarrow as pa

from skyhouse.python_models.sky import tables
from skyhouse.warehouse.modelling import Partition, Rows, stream_partitions
from skyhouse.warehouse.sky_experiments import sky_experiments


def model(dbt, session):  # type: ignore[no-untyped-def]
    dbt.ref("int_sky_experiments")
    experiments = sky_experiments(session, Rows(session, dbt.ref("int_sky_inputs")))

    def train(plan: Partition) -> pa.Table:
        station, fits = experiments.run(plan["experiment"], plan)
        return tables.fit_rows(station, plan["experiment"], fits, is_scored=plan["protocol"] is not None)

    return stream_partitions(session, tables.FITS, train)
