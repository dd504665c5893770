from functools import partial

import pyarrow as pa

from skyhouse.python_models.high_cloud import tables
from skyhouse.python_models.high_cloud.study import StudyOptions
from skyhouse.warehouse.model_store import ModelStore
from skyhouse.warehouse.modelling import Partition, Rows, models_folder, stored_settings, stream_partitions
from skyhouse.warehouse.workers import map_jobs


def model(dbt, session):  # type: ignore[no-untyped-def]
    dbt.ref("int_high_cloud_experiments")
    features = Rows(session, dbt.ref("int_high_cloud_features"))
    profiles, cases = dbt.ref("atmosphere_profiles"), dbt.ref("high_cloud_cases")
    levels = Rows(session, profiles.join(cases, "site_code, time_utc, source", how="semi"))
    settings = stored_settings(session)
    options = StudyOptions(**settings.high_cloud_models.model_dump(include=set(StudyOptions.__annotations__)))
    trainer = ModelStore(models_folder(session), partial(map_jobs, settings)).train

    def train(partition: Partition) -> pa.Table:
        at_site = ("site_code = ?", partition["site_code"])
        site_features = features.fetch(*at_site, order_by="time_utc")
        if partition["experiment"] == "default":
            rows = tables.default_rows(site_features, options.folds, options.seed, trainer)
        else:
            columns = ", ".join(("time_utc", "height_m", *tables.STUDY_QUANTITIES))
            rows = tables.study_rows(site_features, levels.fetch(*at_site, columns=columns), options, trainer)
        return pa.Table.from_pylist([partition | row for row in rows], tables.SCHEMA)

    return stream_partitions(session, tables.SCHEMA, train)
