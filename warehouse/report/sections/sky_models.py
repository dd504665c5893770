"""The classifiers of clear, cloudy and overcast skies."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from skyhouse.warehouse.figure_style import PALETTE, SKY_CONDITION_COLOURS
from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Exhibit, Part, Section
from skyhouse.warehouse.report.plots import draw_diagonal, plot, set_whole_number_axis
from skyhouse.warehouse.report.tables import SKY_SHARES, table, widened
from skyhouse.warehouse.report.wording import (
    MODEL_COLOURS,
    MODEL_ORDER,
    NEEDS_SKY_MODELS,
    NEEDS_STUDY,
    label,
    model_legend,
)

_CHANCE = 1 / 3
_FOLD_NAMES = {
    "leave_one_year_out": "Held-out year",
    "held_out_months": "Fold of months",
    "held_out_days": "Fold of days",
}


def section(marts: Marts) -> Section:
    exhibits = (_scores, _scores_by_fold, _calibration, _observers, _night, _features, _importance, _cross_station)
    return Section("Sky classifiers", [exhibit(marts) for exhibit in exhibits])


def _with_staleness(model: str) -> str:
    """SQL that adds `is_stale` to a mart of that model's results."""
    return f"""
        inner join (
            select test_station as station_code, bool_or(is_stale) as is_stale
            from marts.sky_model_fits where model = '{model}' and protocol not in ('cross_station', 'coldest_days')
            group by test_station
        ) using (station_code)
    """


def _scores(marts: Marts) -> Exhibit:
    rows = marts.frame(f"""
        select test_station as site_code, protocol, model,
            avg(balanced_accuracy) as "Balanced accuracy", avg(weighted_precision) as "Precision",
            avg(weighted_recall) as "Recall", avg(weighted_f1) as "F1", bool_or(is_stale) as is_stale
        from marts.sky_model_scores where fold is not null
        group by test_station, model, protocol order by site_code, {MODEL_ORDER}
    """)
    return Exhibit(
        "Scores on held-out periods",
        "Means over folds, against shortwave labels and so in daylight only. Guessing gives a balanced accuracy of "
        "0.33. Precision, recall and F1 are weighted by class size.",
        table(rows, grouped_by=["site_code", "protocol"]),
        mart="sky_model_scores",
        needs=NEEDS_SKY_MODELS,
        origin="Bipolar study, Table 3",
    )


def _scores_by_fold(marts: Marts) -> Exhibit:
    def draw(axes: Axes, rows: pd.DataFrame) -> None:
        for model, folds in rows.groupby("model"):
            axes.plot(folds["fold"], folds["balanced_accuracy"], "o-", color=MODEL_COLOURS[model], clip_on=False)
        set_whole_number_axis(axes, rows["fold"])
        lowest = min(_CHANCE, rows["balanced_accuracy"].min())
        axes.set(ylim=(lowest, 1), xlabel=_FOLD_NAMES[rows["protocol"].iloc[0]], ylabel="Balanced accuracy")

    folds = "from marts.sky_model_scores where fold is not null"
    return Exhibit(
        "Score by held-out year or fold",
        "A level line means that the model carries over from one period to the next. Short records "
        "hold out months or days instead.",
        marts.plots(f"select *, test_station as site_code {folds} order by fold", draw),
        mart="sky_model_scores",
        needs=NEEDS_SKY_MODELS,
        origin="Bipolar study, Figure 6",
        legend=model_legend(model for (model,) in marts.rows(f"select distinct model {folds}")),
    )


def _calibration(marts: Marts) -> Exhibit:
    def draw(axes: Axes, rows: pd.DataFrame) -> None:
        draw_diagonal(axes, "Predicted probability", "Share with that label")
        for name, bins in rows.groupby("class"):
            axes.plot(bins["mean_probability"], bins["observed_share"], "o-", color=SKY_CONDITION_COLOURS[name])

    query = f"""
        from marts.sky_model_calibration {_with_staleness("skyhouse")}
        where n_minutes >= 60 order by bin_start
    """
    return Exhibit(
        "Calibration of the sky classifier",
        "On the diagonal, the probabilities mean what they say. Bins of under an hour are left out. "
        "A station with no score above is predicted by a model of other stations.",
        marts.plots(query, draw),
        mart="sky_model_calibration",
        needs=NEEDS_SKY_MODELS,
        legend=SKY_CONDITION_COLOURS,
    )


def _observers(marts: Marts) -> Exhibit:
    rows = marts.frame(f"""
        select station_code, period, source, n_cases as "Reports", balanced_accuracy as "Balanced accuracy", is_stale
        from marts.sky_observer_scores {_with_staleness("skyhouse")}
        order by station_code, period, source desc
    """)
    return Exhibit(
        "The classifier against observers",
        "The only test of night skies that does not rest on the same radiometers.",
        table(rows, grouped_by=["site_code", "period"]),
        mart="sky_observer_scores",
        needs="Load observers' reports for a station that has a classifier.",
    )


def _night(marts: Marts) -> Exhibit:
    rows = marts.frame(f"""
        select station_code, period, source, {SKY_SHARES} as shares, is_stale
        from marts.sky_class_shares {_with_staleness("skyhouse")}
        where period in ('day', 'night', 'polar_night') group by all order by station_code, period, source desc
    """)
    return Exhibit(
        "Predicted skies by day and night",
        "Percent of minutes. The classifier learns in daylight, so its nights are an extrapolation: be wary where it "
        "departs from the longwave label much more by night than by day.",
        table(widened(rows, "source", "shares"), grouped_by=["site_code"]),
        mart="sky_class_shares",
        needs=NEEDS_SKY_MODELS,
        legend=SKY_CONDITION_COLOURS,
    )


def _features(marts: Marts) -> Exhibit:
    query = """
        from marts.sky_feature_histograms
        qualify sum(n_minutes) over (partition by station_code, feature) >= 7 * 1440 order by feature, bin_start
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
        from marts.sky_feature_importance {_with_staleness("paper_xgboost")}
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
        maps += table(wide.filter(["site_code", *sources, "is_simulated", "is_stale"]), title, shaded=(_CHANCE, 1))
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
