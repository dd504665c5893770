"""The classifiers of clear, cloudy and overcast skies."""

import pandas as pd
from matplotlib.axes import Axes

from skyhouse.warehouse.figure_style import SKY_CONDITION_COLOURS
from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Exhibit, Part, Section
from skyhouse.warehouse.report.plots import draw_diagonal, plot, set_whole_number_axis
from skyhouse.warehouse.report.tables import SKY_SHARES, table, widened
from skyhouse.warehouse.report.wording import (
    MODEL_COLOURS,
    MODEL_ORDER,
    NEEDS_SKY_MODELS,
    model_legend,
)

CHANCE = 1 / 3
_FOLD_NAMES = {
    "leave_one_year_out": "Held-out year",
    "held_out_months": "Fold of months",
    "held_out_days": "Fold of days",
}


def section(marts: Marts) -> Section:
    exhibits = (_scores, _scores_by_fold, _calibration, _observers, _night)
    return Section("Sky classifiers", [exhibit(marts) for exhibit in exhibits])


def with_staleness(model: str) -> str:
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
        lowest = min(CHANCE, rows["balanced_accuracy"].min())
        axes.set(ylim=(lowest, 1), xlabel=_FOLD_NAMES[rows["protocol"].iloc[0]], ylabel="Balanced accuracy")

    def show(code: str, rows: pd.DataFrame) -> list[Part]:
        # Stale results may have held out months, at a station that by now holds out years.
        return [plot(code, folds, draw) for _, folds in rows.groupby("protocol")]

    folds = "from marts.sky_model_scores where fold is not null"
    return Exhibit(
        "Score by held-out year or fold",
        "A level line means that the model carries over from one period to the next. Short records "
        "hold out months or days instead.",
        marts.per_site(f"select *, test_station as site_code {folds} order by fold", show),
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
        from marts.sky_model_calibration {with_staleness("skyhouse")}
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
        from marts.sky_observer_scores {with_staleness("skyhouse")}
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
        from marts.sky_class_shares {with_staleness("skyhouse")}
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
