"""How lidar and observers agree on high cloud."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from skyhouse.warehouse.figure_style import BLACK, BLUE, GREEN, GREY, ORANGE, VERMILION
from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Exhibit, Section
from skyhouse.warehouse.report.tables import table
from skyhouse.warehouse.report.wording import NEEDS_PAIRS, label

_SITUATION_COLOURS = {"neither": GREY, "lidar_only": BLUE, "observer_only": ORANGE, "both": BLACK}
_WITNESS_COLOURS = {"lidar": BLUE, "observer": ORANGE}


def section(marts: Marts) -> Section:
    exhibits = (_situations, _contingency, _amounts, _filter_effect, _threshold_search)
    return Section("Lidar against observers", [exhibit(marts) for exhibit in exhibits])


def _situations(marts: Marts) -> Exhibit:
    rows = marts.frame("""
        select site_code, rule, situation, n_pairs as "Pairs", (100 * fraction_of_pairs)::integer as "Share (%)",
            mean_total_cloud_tenths as "Mean cloud (tenths)", n_up_to_2_tenths as "2 tenths or less",
            n_up_to_4_tenths as "4 or less", n_from_5_tenths as "5 or more"
        from marts.lidar_observer_situations order by site_code, rule, situation
    """)
    return Exhibit(
        "Who saw high cloud",
        "Each sounding is paired with the nearest report, by the rule that the study describes and by the one that "
        "gives its published counts. The figures below use the rule as described.",
        table(rows, grouped_by=["site_code", "rule"]),
        mart="lidar_observer_situations",
        needs=NEEDS_PAIRS,
        origin="High-cloud study, Table 1",
    )


def _contingency(marts: Marts) -> Exhibit:
    rows = marts.frame("""
        select site_code, rule, sample, n_neither as "Neither", n_observer_only as "Observer only",
            n_lidar_only as "Lidar only", n_both as "Both", chi2_independence as "χ² independence",
            format('{:.2f}', odds_ratio)
            || coalesce(format(' ({:.1f} to {:.1f})', odds_ratio_resampled_low, odds_ratio_resampled_high), '')
                as "Odds ratio",
            chi2_homogeneity as "χ² homogeneity", kappa as "Kappa"
        from marts.lidar_observer_agreement where n_pairs > 0 order by site_code, rule, sample
    """)
    return Exhibit(
        "Contingency table",
        "A χ² above 6.63 is significant at 1%. For independence that means the two are related; for homogeneity, that "
        "one sees high cloud more often. The 95% intervals come from resampling whole days.",
        table(rows, grouped_by=["site_code", "rule"]),
        mart="lidar_observer_agreement",
        needs=NEEDS_PAIRS,
        origin="High-cloud study, Table 2",
    )


def _amounts(marts: Marts) -> Exhibit:
    def draw(axes: Axes, rows: pd.DataFrame) -> None:
        for place, (situation, colour) in enumerate(_SITUATION_COLOURS.items()):
            bins = rows[rows["situation"] == situation]
            shares_pct = 100 * bins["n_pairs"] / bins["n_pairs"].sum()
            axes.vlines(bins["tenths"] + 0.2 * (place - 1.5), 0, shares_pct, colour, linewidth=3.4)
        axes.set(xlim=(-0.6, 10.6), xticks=range(0, 11, 2), ylim=0)
        axes.set(xlabel="Total cloud (tenths)", ylabel="Pairs of that class (%)")

    query = """
        select site_code, situation, round(total_cloud_tenths) as tenths, count(*) as n_pairs
        from marts.lidar_observer_pairs where rule = 'as_described' and tenths is not null group by all order by all
    """
    return Exhibit(
        "Cloud amount by who saw high cloud",
        "Look for the lidar alone under nearly clear skies, where cirrus is too thin for the eye, and for the observer "
        "alone under broken cloud, which the narrow beam can miss.",
        marts.plots(query, draw),
        mart="lidar_observer_pairs",
        needs=NEEDS_PAIRS,
        origin="High-cloud study, Figure 5",
        legend={label(situation): colour for situation, colour in _SITUATION_COLOURS.items()},
    )


def _filter_effect(marts: Marts) -> Exhibit:
    def draw(axes: Axes, rows: pd.DataFrame) -> None:
        places = np.arange(len(rows))
        for shift, (witness, colour) in zip((-0.18, 0.18), _WITNESS_COLOURS.items(), strict=True):
            axes.bar_label(axes.bar(places + shift, rows[witness], 0.34, color=colour), fmt="%.0f")
        axes.set_xticks(places, [f"{row.sample}\n{row.n_pairs:,} pairs" for row in rows.itertuples()])
        axes.set(ylim=(0, 100), ylabel="Pairs with high cloud (%)")

    query = """
        select site_code, sample, n_pairs, 100 * (n_both + n_lidar_only) / n_pairs as lidar,
            100 * (n_both + n_observer_only) / n_pairs as observer
        from marts.lidar_observer_agreement where rule = 'as_described' and n_pairs > 0 order by sample
    """
    return Exhibit(
        "Before and after the filter on cloud amount",
        "The filter drops reports of little cloud. It has done its job if the two bars come level.",
        marts.plots(query, draw),
        mart="lidar_observer_agreement",
        needs=NEEDS_PAIRS,
        origin="High-cloud study, Figures 6 and 7",
        legend=_WITNESS_COLOURS,
    )


def _threshold_search(marts: Marts) -> Exhibit:
    def draw(axes: Axes, rows: pd.DataFrame) -> None:
        colours = np.select([rows["is_chosen"], rows["is_homogeneous"]], [VERMILION, GREEN], GREY)
        axes.scatter(rows["n_pairs"], rows["chi2_homogeneity"], np.where(rows["is_chosen"], 70, 12), colours)
        axes.set_yscale("symlog", linthresh=1, linscale=0.5)
        axes.yaxis.set_major_formatter("{x:g}")
        axes.set(ylim=(-0.3, 2 * max(rows["chi2_homogeneity"].max(), 5)), xlabel="Pairs kept", ylabel="χ² homogeneity")
        for row in rows[rows["is_chosen"]].itertuples():
            text = f"Chosen: ≤ {row.clear_max_tenths:g} or ≥ {row.cloudy_min_tenths:g} tenths"
            axes.text(0.02, 1.02, text, transform=axes.transAxes, size=8)

    query = """
        from marts.cloud_amount_thresholds where rule = 'as_described' and chi2_homogeneity is not null
        order by is_chosen, clear_max_tenths, cloudy_min_tenths
    """
    return Exhibit(
        "The search for thresholds",
        "Each dot is a filter “at most a, or at least b tenths”. The chosen one keeps the most pairs among those under "
        "which lidar and observer see high cloud equally often.",
        marts.plots(query, draw),
        mart="cloud_amount_thresholds",
        needs=NEEDS_PAIRS,
        legend={"chosen (large dot)": VERMILION, "equally often": GREEN, "not equally often": GREY},
    )
