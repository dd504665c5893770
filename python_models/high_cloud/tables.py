"""A site's experiments as the warehouse sees them: Arrow tables in, and one row for each fitted model out."""

import json

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from skyhouse.python_models.high_cloud import splits
from skyhouse.python_models.high_cloud.cases import Cases, Fit
from skyhouse.python_models.high_cloud.own_models import FEATURES, fit_own_model
from skyhouse.python_models.high_cloud.study import Study, StudyOptions, installed_extras
from skyhouse.python_models.learning.saved import Trainer

STUDY_QUANTITIES = (
    "absolute_humidity_g_m3",
    "relative_humidity_pct",
    "temperature_k",
    "pressure_hpa",
    "wind_speed_m_s",
    "wind_direction_deg",
)
SCHEMA = pa.schema(
    {
        "site_code": pa.string(),
        "experiment": pa.string(),
        "model": pa.string(),
        "protocol": pa.string(),
        "fold": pa.int32(),
        "training_sample": pa.string(),
        "model_key": pa.string(),
        "parameters": pa.string(),
        "n_training_cases": pa.int64(),
        "times_utc": pa.list_(pa.timestamp("us")),
        "probabilities": pa.list_(pa.float64()),
        "coordinates": pa.list_(pa.list_(pa.float64())),
    }
)


def default_rows(features: pa.Table, n_folds: int, seed: int, trainer: Trainer) -> list[dict[str, object]]:
    """`skyhouse` and `calendar` on blocked folds, and once more on all reports."""
    cases = _cases(features)
    folds = splits.blocked(cases, n_folds)
    wanted = splits.on_both_samples(cases, [*folds, splits.final(cases, folds)])
    return [_row(fit, cases) for model in FEATURES for fit in fit_own_model(model, cases, wanted, seed, trainer)]


def study_rows(
    features: pa.Table, levels: pa.Table, options: StudyOptions, trainer: Trainer
) -> list[dict[str, object]]:
    """`levels` holds the gridded profiles of the cases in `features`."""
    cases = _cases(features)
    study = Study(cases, _side_by_side(levels, cases), options, trainer)
    rows = [_row(fit, cases) for fit in study.fits()]
    if "umap" in installed_extras():
        key, coordinates, times = study.projection()
        rows.append({"model": "umap", "model_key": key, "times_utc": times, "coordinates": coordinates})
    return rows


def _cases(features: pa.Table) -> Cases:
    high_cloud = features["high_cloud"].to_numpy()
    return Cases(
        features["time_utc"].to_numpy(),
        {name: features[name].to_numpy() for name in FEATURES["skyhouse"]},
        is_observed=(high_cloud == "present") | (high_cloud == "absent"),
        is_present=high_cloud == "present",
        is_filtered=features["is_filtered"].to_numpy(),
    )


def _side_by_side(levels: pa.Table, cases: Cases) -> NDArray[np.float32]:
    """One row for each case, and a column for each height and quantity."""
    heights_m, columns = np.unique(levels["height_m"].to_numpy(), return_inverse=True)
    profiles = np.full((len(cases.times), len(heights_m), len(STUDY_QUANTITIES)), np.nan, np.float32)
    rows = np.searchsorted(cases.times, levels["time_utc"].to_numpy())
    profiles[rows, columns] = np.column_stack([levels[name].to_numpy() for name in STUDY_QUANTITIES])
    return profiles.reshape(len(cases.times), -1)


def _row(fit: Fit, cases: Cases) -> dict[str, object]:
    return {
        "model": fit.model,
        "protocol": fit.split.protocol,
        "fold": fit.split.fold,
        "training_sample": fit.split.training_sample,
        "model_key": fit.model_key,
        "parameters": json.dumps(fit.parameters),
        "n_training_cases": min(fit.split.is_training.sum(), fit.parameters.get("max_cases", len(cases.times))),
        "times_utc": cases.times[fit.split.is_tested],
        "probabilities": fit.probabilities,
    }
