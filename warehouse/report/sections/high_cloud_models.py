"""The classifiers of high cloud."""

from collections.abc import Iterator
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from skyhouse.warehouse.figure_style import GREY
from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Exhibit, Part, Section
from skyhouse.warehouse.report.plots import BOX_QUANTILES, draw_boxes, draw_diagonal, plot
from skyhouse.warehouse.report.tables import table
from skyhouse.warehouse.report.wording import (
    HIGH_CLOUD_COLOURS,
    MODEL_COLOURS,
    MODEL_ORDER,
    NEEDS_HIGH_CLOUD_MODELS,
    NEEDS_STUDY,
    STUDY_SAMPLE,
    label,
    model_legend,
)

_METRICS = {"roc_auc": "ROC AUC", "precision": "Precision", "recall": "Recall", "f1": "F1"}
_CLASS_BOXES = [("absent", -0.18, HIGH_CLOUD_COLOURS["absent"]), ("present", 0.18, HIGH_CLOUD_COLOURS["present"])]
# Adds `is_stale` to a mart of scores.
_WITH_STALENESS = """
    inner join (select site_code, model, protocol, sample, truth, is_stale from marts.high_cloud_score_summaries)
    using (site_code, model, protocol, sample, truth)
"""


def section(marts: Marts) -> Section:
    exhibits = (_scores, _roc_curves, _confusion, _calibration, _study_scores, _stability)
    return Section("High-cloud classifiers", [exhibit(marts) for exhibit in exhibits])


def _scores(marts: Marts) -> Exhibit:
    rows = marts.frame(f"""
        select site_code, truth, sample, model,
            format('{{:.2f}}', roc_auc) || coalesce(format(' ({{:.2f}} to {{:.2f}})', roc_auc_low, roc_auc_high), '')
                as "ROC AUC (95% interval)",
            if(model != 'calendar', gain, null) as "Gain over hour and season", brier_score as "Brier score",
            n_cases as "Cases", is_stale
        from marts.high_cloud_score_summaries where protocol = 'blocked'
        order by site_code, truth desc, sample, {MODEL_ORDER}
    """)
    return Exhibit(
        "Scores on held-out blocks of days",
        "A ROC AUC of 0.5 is guessing. Only the gain over hour and season comes from the profiles. The filtered "
        "sample leaves out the hard cases, and so scores higher.",
        table(rows, grouped_by=["site_code", "truth", "sample"]),
        mart="high_cloud_score_summaries",
        needs=NEEDS_HIGH_CLOUD_MODELS,
    )


def _roc_curves(marts: Marts) -> Exhibit:
    def draw(axes: Axes, rows: pd.DataFrame) -> None:
        draw_diagonal(axes, "False positive rate", "True positive rate")
        for model, curve in rows.groupby("model"):
            rates = [0, *curve["false_positive_rate"]], [0, *curve["true_positive_rate"]]
            axes.plot(*rates, color=MODEL_COLOURS[model], linewidth=2 if model == "skyhouse" else 1)

    def show(code: str, rows: pd.DataFrame) -> Iterator[Part]:
        for (truth, sample), curves in rows.groupby(["truth", "sample"], sort=False):
            yield plot(f"{code}, {truth}, {label(sample)}", curves, draw)

    curves = f"from marts.high_cloud_roc_curves {_WITH_STALENESS} where protocol = 'blocked'"
    return Exhibit(
        "ROC curves",
        "The nearer a curve comes to the top left, the better the model ranks the held-out cases, as seen by the "
        "observer or the lidar.",
        marts.per_site(f"{curves} order by truth desc, sample, threshold desc", show),
        mart="high_cloud_roc_curves",
        needs=NEEDS_HIGH_CLOUD_MODELS,
        origin="High-cloud study",
        legend=model_legend(model for (model,) in marts.rows(f"select distinct model {curves}")),
    )


def _confusion(marts: Marts) -> Exhibit:
    def show(code: str, rows: pd.DataFrame) -> Iterator[Part]:
        for (model, truth), counts in rows.groupby(["model", "truth"], sort=False):
            matrix = counts.drop(columns=["site_code", "model", "truth"]).rename(columns={"true_class": "Seen"})
            yield from table(matrix, f"{code}, {label(model)}, {label(truth)}", shaded=(0, 1))

    query = f"""
        select site_code, model, truth, true_class, bool_or(is_stale) as is_stale,
            sum(if(predicted_class = 'absent', n_cases, 0))::bigint as "Said absent",
            sum(if(predicted_class = 'present', n_cases, 0))::bigint as "Said present",
            "Said absent" / sum(n_cases) as "Share absent", "Said present" / sum(n_cases) as "Share present"
        from marts.high_cloud_confusion_counts {_WITH_STALENESS}
        where (model, protocol, sample)
            in (('skyhouse', 'blocked', 'all'), ('paper_xgboost', 'chronological', {STUDY_SAMPLE}))
        group by site_code, model, truth, true_class order by {MODEL_ORDER}, truth desc, true_class
    """
    return Exhibit(
        "Confusion matrices",
        "Counts, then shares of each row, at a probability of 0.5. Skyhouse is scored on all held-out cases, and the "
        "study's XGBoost on the last 15%: filtered reports, and all soundings.",
        marts.per_site(query, show),
        mart="high_cloud_confusion_counts",
        needs=NEEDS_HIGH_CLOUD_MODELS,
        origin="High-cloud study, Figures 8 and 9",
    )


def _calibration(marts: Marts) -> Exhibit:
    def draw(axes: Axes, rows: pd.DataFrame) -> None:
        draw_diagonal(axes, "Predicted probability", "Share with high cloud")
        for model, bins in rows.groupby("model"):
            axes.plot(bins["mean_probability"], bins["observed_share"], "o-", color=MODEL_COLOURS[model])

    query = f"""
        from marts.high_cloud_calibration {_WITH_STALENESS}
        where model in ('skyhouse', 'calendar') and (protocol, sample, truth) = ('blocked', 'all', 'observer')
            and n_cases >= 10
        order by bin_start
    """
    return Exhibit(
        "Calibration of the high-cloud classifier",
        "On the diagonal, the probabilities mean what they say. Bins of under ten reports are left out.",
        marts.plots(query, draw),
        mart="high_cloud_calibration",
        needs=NEEDS_HIGH_CLOUD_MODELS,
        legend=model_legend(["skyhouse", "calendar"]),
    )


def _study_scores(marts: Marts) -> Exhibit:
    rows = marts.frame(f"""
        select site_code, truth, model, class as "High cloud", roc_auc as "ROC AUC", precision as "Precision",
            recall as "Recall", f1 as "F1", is_stale
        from marts.high_cloud_model_scores where protocol = 'chronological' and sample = {STUDY_SAMPLE}
        order by site_code, truth desc, roc_auc desc, model, class
    """)
    return Exhibit(
        "Scores under the study's split",
        "Tested on the last 15%: filtered reports, and all soundings. The best model comes first, so the study's "
        "Table 3 is the top of this list.",
        table(rows, grouped_by=["site_code", "truth"]),
        mart="high_cloud_model_scores",
        needs=NEEDS_STUDY,
        origin="High-cloud study, Tables 3 and A1",
    )


def _stability(marts: Marts) -> Exhibit:
    def draw(axes: Axes, rows: pd.DataFrame, metric: str) -> None:
        places, models = pd.factorize(rows["model"])
        # ROC AUC is the same for both classes.
        boxes = [("present", 0, GREY)] if metric == "roc_auc" else _CLASS_BOXES
        for state, shift, colour in boxes:
            if (is_drawn := (rows["class"] == state) & rows[metric].notna()).any():
                draw_boxes(axes, places[is_drawn] + shift, rows[metric][is_drawn], colour, width_pt=6)
        names = [label(model) for model in models]
        axes.set_xticks(range(len(models)), names, rotation=40, ha="right", rotation_mode="anchor", size=8)
        axes.set(position=(0.19, 0.3, 0.77, 0.62), ylabel=_METRICS[metric])

    def show(code: str, rows: pd.DataFrame) -> list[Part]:
        return [plot(f"{code}, {name}", rows, partial(draw, metric=metric)) for metric, name in _METRICS.items()]

    query = f"""
        select site_code, model, class, quantile_cont(columns({list(_METRICS)}), {BOX_QUANTILES}),
            bool_or(is_stale) as is_stale
        from marts.high_cloud_model_scores where (protocol, sample, truth) = ('repeated', 'filtered', 'observer')
        group by site_code, model, class order by {MODEL_ORDER}
    """
    return Exhibit(
        "Repeated cross-validation",
        "Boxes span the middle half of the shuffled folds, and whiskers 5 to 95%. Short ones mean a stable model. "
        "Shuffling puts neighbouring hours on both sides of a split, so the level is flattering.",
        marts.per_site(query, show),
        mart="high_cloud_model_scores",
        needs=NEEDS_STUDY,
        origin="High-cloud study, Figures A1 to A3",
        legend={"both classes": GREY, **HIGH_CLOUD_COLOURS},
    )
