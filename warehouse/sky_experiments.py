"""The sky classifiers' experiments, wired to a warehouse's minutes, settings and model store."""

from functools import partial

import numpy as np

from skyhouse.python_models.sky.experiments import Experiments, Options
from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.model_store import ModelStore
from skyhouse.warehouse.modelling import Rows, as_arrays, models_folder, stored_settings
from skyhouse.warehouse.workers import CORES, map_jobs


def sky_experiments(session: Connection, minutes: Rows) -> Experiments:
    settings = stored_settings(session)
    store = ModelStore(models_folder(session), partial(map_jobs, settings, threads=CORES))

    def read(code: str) -> dict[str, np.ndarray]:
        return as_arrays(
            minutes.fetch("station_code = ?", code, columns="* exclude (station_code)", order_by="time_utc")
        )

    return Experiments(read, store.train, Options(**settings.sky_models.model_dump()))
