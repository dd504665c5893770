"""What the sky classifiers rest on, and how well they carry over to other stations."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from skyhouse.warehouse.figure_style import PALETTE
from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Exhibit, Part, Section
from skyhouse.warehouse.report.plots import plot
from skyhouse.warehouse.report.sections.sky_models import CHANCE, with_staleness
from skyhouse.warehouse.report.tables import table, widened
from skyhouse.warehouse.report.wording import (
    MODEL_ORDER,
    NEEDS_SKY_MODELS,
    NEEDS_STUDY,
    label,
)


def section(marts: Marts) -> Section:
    return Section("Features and other stations", [_features(marts), _importance(marts), _cross_station(marts)])


def _features(marts: Marts) -> Exhibit:
    query = """
        from marts.sky_feature_histograms
        where station_code in (select station_code from marts.label_availability where n_minutes >= 7 * 1440)
        order by feature, bin_start
    """
    rows, note = marts.featured(marts.frame(query))
    colours = dict(zip(sorted(rows["site_code"].unique()), PALETTE, strict=False))

    def draw(axes: Axes, bins: pd.DataFrame, feature: str) -> None:
        for code, of_station in bins.groupby("site_code"):
            start, width = of_station["bin_start"].min(), of_station["bin_width"].iloc[0]
            places = ((of_station["bin_start"] - start) / width).round().astype(int)
            counts = np.bincount(places, of_station["n_minutes"])
            edges = start + width * np.arange(len(counts) + 1)
            axes.plot(edges.repeat(2), np.pad(counts.repeat(2) / counts.max(), 1), color=colours[code], lw=1)
        axes.set(ylim=0, xlabel=label(feature), ylabel="Minutes (1 at the peak)")

    simulated = set(rows["site_code"][rows["is_simulated"]])
    plots = [plot("", bins, partial(draw, feature=feature)) for feature, bins in rows.groupby("feature")]
    return Exhibit(
        "Distributions of the study's features",
        "A model carries over badly between stations whose distributions hardly overlap. Records of under a week are "
        "left out.",
        [*plots, *note],
        mart="sky_feature_histograms",
        needs=NEEDS_SKY_MODELS,
        origin="Bipolar study, Figure 2",
        legend={f"{code} (simulated)" if code in simulated else code: colour for code, colour in colours.items()},
    )


def _importance(marts: Marts) -> Exhibit:
    rows = marts.frame(f"""
        select station_code, model, feature, importance, is_stale
        from marts.sky_feature_importance {with_staleness("paper_xgboost")}
        order by station_code, model, avg(importance) over (partition by feature) desc
    """)
    return Exhibit(
        "Feature importance",
        "Each feature's share in the study's tree models. A row adds up to 1.",
        table(widened(rows, "feature", "importance"), grouped_by=["site_code"], shaded=(0, 0.6)),
        mart="sky_feature_importance",
        needs=NEEDS_STUDY,
        origin="Bipolar study, Figure 5",
    )


def _cross_station(marts: Marts) -> Exhibit:
    rows = marts.frame(f"""
        select test_station as site_code, model, normalization, train_station,
            avg(balanced_accuracy) as score, bool_or(is_stale) as is_stale
        from marts.sky_model_scores where protocol != 'coldest_days'
        group by test_station, model, normalization, train_station
        qualify bool_or(train_station != test_station) over (partition by model, normalization)
        order by {MODEL_ORDER}, normalization, site_code
    """)
    rows, note = marts.featured(rows)
    sources = [*sorted(rows["site_code"].unique()), "pooled"]
    maps: list[Part] = []
    for (model, normalization), scores in rows.groupby(["model", "normalization"], sort=False):
        wide = widened(scores.drop(columns=["model", "normalization"]), "train_station", "score")
        title = label(model) if normalization == "none" else f"{label(model)}, {normalization} normalization"
        maps += table(wide.filter(["site_code", *sources, "is_simulated", "is_stale"]), title, shaded=(CHANCE, 1))
    return Exhibit(
        "Across stations",
        "Balanced accuracy at the row's station of a model trained at the column's; darker is better. The diagonal is "
        "the station's own held-out score, and “pooled” learns from other stations of like climate. "
        "`--study` fills in every pair.",
        maps + note,
        mart="sky_model_scores",
        needs="Load a second station and run `skyhouse run --study`.",
        origin="Bipolar study, Figure 7",
    )
