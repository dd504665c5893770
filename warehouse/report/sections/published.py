"""This warehouse's scores beside those that the studies print."""

from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Exhibit, Part, Section
from skyhouse.warehouse.report.tables import table, widened
from skyhouse.warehouse.report.wording import MODEL_ORDER, NEEDS_HIGH_CLOUD_MODELS, NEEDS_SKY_MODELS

_OURS, _THEIRS = "this warehouse", "published, other data"


def section(marts: Marts) -> Section:
    sky = _beside(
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
    high_cloud = _beside(
        marts,
        ours="""
            select site_code, truth, protocol, model, roc_auc as score, is_stale from marts.high_cloud_score_summaries
            where sample = 'filtered' and protocol != 'repeated'
        """,
        theirs="""
            select distinct site_code, truth, 'chronological' as protocol, model, roc_auc as score
            from marts.published_scores where study = 'high_cloud'
        """,
    )
    exhibits = [
        Exhibit(
            "Sky classifiers: balanced accuracy",
            "The published scores come from the authors' own years and labels, night included. They show what to "
            "expect, and cannot rank your models against theirs.",
            sky,
            mart="published_scores",
            needs=NEEDS_SKY_MODELS,
        ),
        Exhibit(
            "High-cloud classifiers: ROC AUC",
            "All on the filtered sample. The published scores come from the authors' own reports and ERA5 profiles "
            "for Tomsk. They show what to expect, and cannot rank your models against theirs.",
            high_cloud,
            mart="published_scores",
            needs=NEEDS_HIGH_CLOUD_MODELS,
        ),
    ]
    return Section("Beside the published scores", exhibits)


def _beside(marts: Marts, ours: str, theirs: str) -> list[Part]:
    """Nothing until there are scores of our own."""
    rows = marts.frame(f"""
        select site_code, "Scores from", * exclude (site_code, "Scores from") from (
            select scores.*, '{_OURS}' as "Scores from", is_simulated
            from ({ours}) as scores inner join marts.sites using (site_code)
            union all by name
            select *, '{_THEIRS}' as "Scores from", false as is_simulated, false as is_stale from ({theirs})
        )
        order by "Scores from" desc, site_code, protocol, {MODEL_ORDER}, columns(* exclude (score))
    """)
    return table(widened(rows, "model", "score")) if (rows["Scores from"] == _OURS).any() else []
