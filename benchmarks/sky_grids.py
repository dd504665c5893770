"""The study's grids for one fold against GridSearchCV: `python -m benchmarks.sky_grids HOME STATION`."""

import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier
from xgboost import XGBClassifier

from skyhouse.python_models.sky import study
from skyhouse.python_models.sky.protocols import MONTHS, outer_folds
from skyhouse.python_models.sky.station import Station
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.model_store import ModelStore
from skyhouse.warehouse.settings.sky_models import SkyModels


def grid_search_cv(model: str, sample: study.Sample) -> GridSearchCV:
    """The search as the study ran it, less the refit. XGBoost's depth 0 is unlimited."""
    counts = {"n_estimators": [5, 10, 50, 100]}
    searches: dict[str, tuple[Any, dict[str, Any]]] = {
        "paper_knn": (KNeighborsClassifier(), {"n_neighbors": [3, 5, 10], "weights": ["uniform", "distance"]}),
        "paper_random_forest": (RandomForestClassifier(random_state=sample.seed), counts | {"max_depth": [3, 5, None]}),
        "paper_xgboost": (XGBClassifier(random_state=sample.seed, n_jobs=1), counts | {"max_depth": [3, 5, 0]}),
    }
    folds = PredefinedSplit(sample.inner_folds)
    search = GridSearchCV(*searches[model], scoring="balanced_accuracy", cv=folds, refit=False)
    return search.fit(sample.inputs, sample.labels)


def measure(home: Home, code: str) -> None:
    with duckdb.connect(home.database, read_only=True) as connection:
        query = "from intermediate.int_sky_inputs where station_code = ? order by time_utc"
        minutes = connection.execute(query, [code]).df()
    station = Station.of(code, {name: column.to_numpy() for name, column in minutes.items()})
    is_training = outer_folds(MONTHS, station.measured.time_utc) != 0
    sample = study.Sample.of(station, is_training, SkyModels().study_training_minutes, seed=0, shuffled=False)
    if sample is None:
        sys.exit(f"{code} has too few labelled minutes.")

    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        choices = study.search(sample, ModelStore(Path(folder)).train)
        print(f"Skyhouse, all three grids on {len(sample.labels)} minutes: {time.process_time() - start:.1f} s of CPU")
    for choice in choices:
        start = time.process_time()
        peer = grid_search_cv(choice.model, sample)
        scores = np.reshape([row["balanced_accuracy"] for row in choice.grid_scores], (-1, study.INNER_FOLDS))
        difference = np.abs(scores.mean(axis=1) - peer.cv_results_["mean_test_score"]).max()
        print(f"GridSearchCV, {choice.model}: {time.process_time() - start:.1f} s of CPU")
        print(f"  it chose {peer.best_params_}, we chose {choice.candidate}; scores differ by {difference:.1e} at most")


if __name__ == "__main__":
    measure(Home.at(Path(sys.argv[1])), sys.argv[2])
