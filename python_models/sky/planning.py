"""Each station's protocol, its climate cluster, and the stations that its pooled model learns from."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from skyhouse.python_models.arrays import Floats, Ints, Mask
from skyhouse.python_models.sky.protocols import CLASS_NAMES, choose_protocol, is_labelled_day

# What counts as one unit of distance between climates. Fixed, so that a new station rescales no other.
CLIMATE_SCALES = {"mean_temperature_k": 12.0, "temperature_sd_k": 8.0, "mean_emissivity": 0.1}
CLUSTER_DISTANCE = 1.5
# With fewer labelled days than this among a station's cluster mates, its pool is every other station.
FEWEST_POOL_DAYS = 60

SCHEMA = pa.schema(
    {
        "station_code": pa.string(),
        "is_simulated": pa.bool_(),
        "labelled_days": pa.int32(),
        "protocol": pa.string(),
        "skip_reason": pa.string(),
        **dict.fromkeys(CLIMATE_SCALES, pa.float64()),
        "climate_cluster": pa.int32(),
        "pool_stations": pa.list_(pa.string()),
        "peer_stations": pa.list_(pa.string()),
    }
)


def plan_stations(days: Mapping[str, np.ndarray]) -> pa.Table:
    """From daily summaries. Simulated and measured stations are never each other's peers."""
    plans = [_describe(code, days, days["station_code"] == code) for code in np.unique(days["station_code"])]
    for is_simulated in (False, True):
        group = [plan for plan in plans if plan["is_simulated"] == is_simulated]
        climates = np.array([[plan[name] / scale for name, scale in CLIMATE_SCALES.items()] for plan in group])
        for plan, cluster in zip(group, _clusters(climates), strict=True):
            plan["climate_cluster"] = cluster
        for plan in group:
            peers = [other for other in group if other is not plan and other["protocol"]]
            mates = [other for other in peers if other["climate_cluster"] == plan["climate_cluster"]]
            pool = mates if sum(mate["labelled_days"] for mate in mates) >= FEWEST_POOL_DAYS else peers
            plan["peer_stations"] = [peer["station_code"] for peer in peers]
            plan["pool_stations"] = [member["station_code"] for member in pool]
    return pa.Table.from_pylist(plans, SCHEMA)


def _describe(code: str, days: Mapping[str, np.ndarray], is_own: Mask) -> dict[str, Any]:
    class_minutes = np.column_stack([days[f"{name}_minutes"][is_own] for name in CLASS_NAMES])
    protocol, skip_reason = choose_protocol(days["day_utc"][is_own], class_minutes)
    if days["is_partly_simulated"][is_own].any():
        protocol, skip_reason = None, "its files are partly simulated and partly measured"
    return {
        "station_code": code,
        "is_simulated": bool(days["is_simulated"][is_own].any()),
        "labelled_days": is_labelled_day(class_minutes).sum(),
        "protocol": protocol,
        "skip_reason": skip_reason,
        "mean_temperature_k": days["mean_temperature_k"][is_own].mean().round(2),
        "temperature_sd_k": days["mean_temperature_k"][is_own].std().round(2),
        "mean_emissivity": days["mean_emissivity"][is_own].mean().round(3),
    }


def _clusters(climates: Floats) -> Ints:
    if len(climates) < 2:
        return np.ones(len(climates), dtype=np.int64)
    from scipy.cluster.hierarchy import fclusterdata

    return fclusterdata(climates, CLUSTER_DISTANCE, criterion="distance", method="average")
