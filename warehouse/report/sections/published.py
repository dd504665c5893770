"""This warehouse's scores beside those that the studies print."""

import pandas as pd

from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Exhibit, Section
from skyhouse.warehouse.report.tables import table, widened
from skyhouse.warehouse.report.wording import MODEL_ORDER, NEEDS_HIGH_CLOUD_MODELS, NEEDS_SKY_MODELS, STUDY_SAMPLE


def section(marts: Marts) -> Section:
    return Section("Beside the published scores", [_sky(marts), _high_cloud(marts)])


def _sky(marts: Marts) -> Exhibit:
    rows = _together(
        marts,
        ours="""
            select test_station as site_code, protocol, model, avg(balanced_accuracy) as score,
                bool_or(is_stale) as is_stale
            from marts.sky_model_scores where fold is not null group by all
        """,
        theirs="""
            select site_code, 'leave_one_year_out' as protocol, model, balanced_accuracy as score
            from marts.published_scores where study = 'bipolar'
        """,
    )
    return Exhibit(
        "Sky classifiers: balanced accuracy",
        "The published scores come from the authors' own years and labels. They show what to expect, and cannot rank "
        "your models against theirs.",
        table(widened(rows, "model", "score"), grouped_by=["origin", "protocol"]),
        mart="published_scores",
        needs=NEEDS_SKY_MODELS,
    )


def _high_cloud(marts: Marts) -> Exhibit:
    rows = _together(
        marts,
        ours=f"""
            select site_code, protocol, truth, model, roc_auc as score, is_stale from marts.high_cloud_score_summaries
            where sample = {STUDY_SAMPLE} and protocol != 'repeated'
        """,
        theirs="""
            select distinct site_code, 'chronological' as protocol, truth, model, roc_auc as score
            from marts.published_scores where study = 'high_cloud'
        """,
    )
    return Exhibit(
        "High-cloud classifiers: ROC AUC",
        "On the filtered reports and on all soundings, as in the study. The published scores come from the authors' "
        "own reports and ERA5 profiles. They show what to expect, and cannot rank your models against theirs.",
        table(widened(rows, "model", "score"), grouped_by=["origin", "site_code", "protocol"]),
        mart="published_scores",
        needs=NEEDS_HIGH_CLOUD_MODELS,
    )


def _together(marts: Marts, ours: str, theirs: str) -> pd.DataFrame:
    """No rows until there are scores of our own."""
    return marts.frame(f"""
        with ours as (
            select scores.*, 'This warehouse' as origin, is_simulated
            from ({ours}) as scores inner join marts.sites using (site_code)
        ),
        theirs as (
            select *, 'Published, from other data' as origin, false as is_simulated, false as is_stale
            from ({theirs}) where exists (from ours)
        )
        from (from ours union all by name from theirs)
        order by origin desc, site_code, protocol, {MODEL_ORDER}, columns(* exclude (score))
    """)
