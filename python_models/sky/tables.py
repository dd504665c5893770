"""Fits as warehouse rows."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa

from skyhouse.python_models.sky.protocols import CLASS_NAMES
from skyhouse.python_models.sky.station import Fit, Station

_TEXT = pa.dictionary(pa.int8(), pa.string())
_GRID_SCORE = {
    "hyperparameters": pa.string(),
    "inner_fold": pa.int32(),
    "balanced_accuracy": pa.float64(),
    "model_key": pa.string(),
}
FITS = pa.schema(
    {
        **dict.fromkeys(("station_code", "experiment", "model", "protocol", "normalization"), pa.string()),
        "train_stations": pa.list_(pa.string()),
        "fold": pa.int32(),
        "model_key": pa.string(),
        "card": pa.string(),
        "confusion": pa.list_(
            pa.struct({"true_class": pa.string(), "predicted_class": pa.string(), "n_cases": pa.int64()})
        ),
        "grid_scores": pa.list_(pa.struct(_GRID_SCORE)),
    }
)
# Small integers and repeated text, which the database packs into a few bytes a minute.
PREDICTIONS = pa.schema(
    {
        **dict.fromkeys(("station_code", "experiment", "model", "protocol", "sky_condition"), _TEXT),
        "time_utc": pa.timestamp("us"),
        "fold": pa.int16(),
        **{f"{name}_per_mille": pa.int16() for name in CLASS_NAMES},
        "is_extrapolated": pa.bool_(),
    }
)


def fit_rows(station: Station, experiment: str, fits: Iterable[Fit], *, is_scored: bool) -> pa.Table:
    rows = [
        {
            "station_code": station.code,
            "experiment": experiment,
            "model": fit.model,
            "protocol": fit.trial.protocol,
            "normalization": fit.normalization,
            "train_stations": fit.trial.train_stations,
            "fold": fit.trial.fold,
            "model_key": fit.model_key,
            "card": json.dumps(fit.card),
            "confusion": _confusion(station, fit) if is_scored else [],
            "grid_scores": fit.grid_scores,
        }
        for fit in fits
    ]
    return pa.Table.from_pylist(rows, FITS)


def prediction_rows(station: Station, experiment: str, fits: Iterable[Fit]) -> pa.Table:
    return pa.concat_tables([PREDICTIONS.empty_table(), *(_predictions(station, experiment, fit) for fit in fits)])


def _confusion(station: Station, fit: Fit) -> list[dict[str, Any]]:
    counts = fit.confusion(station)
    cells = np.ndenumerate(counts) if counts is not None else ()
    return [{"true_class": CLASS_NAMES[i], "predicted_class": CLASS_NAMES[j], "n_cases": n} for (i, j), n in cells]


def _predictions(station: Station, experiment: str, fit: Fit) -> pa.Table:
    n_rows = len(fit.classes)
    constants = (station.code, experiment, fit.model, fit.trial.protocol)
    per_mille = [pa.nulls(n_rows, pa.int16())] * len(CLASS_NAMES)
    if fit.probabilities is not None:
        # Rounding the running total makes the three add up to exactly 1000.
        per_mille = list(np.diff(np.rint(1000 * fit.probabilities.cumsum(axis=1)), prepend=0).astype(np.int16).T)
    columns = [
        *(pa.DictionaryArray.from_arrays(np.zeros(n_rows, np.int8), [text]) for text in constants),
        pa.DictionaryArray.from_arrays(fit.classes.astype(np.int8), CLASS_NAMES),
        station.measured.time_utc[fit.trial.minutes],
        pa.repeat(pa.scalar(fit.trial.fold, pa.int16()), n_rows),
        *per_mille,
        fit.is_extrapolated,
    ]
    return pa.table(columns, schema=PREDICTIONS)
