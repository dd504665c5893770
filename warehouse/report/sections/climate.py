"""Means over days, months and years, and their trends."""

from collections.abc import Iterator

import pandas as pd
from matplotlib import dates
from matplotlib.axes import Axes

from skyhouse.warehouse.figure_style import BLACK, GREY, LONGWAVE_COLOUR, SHORTWAVE_COLOUR, SKY_BLUE
from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Exhibit, Part, Section
from skyhouse.warehouse.report.plots import BOX_QUANTILES, draw_boxes, plot, set_whole_number_axis
from skyhouse.warehouse.report.tables import table

_EFFECT_COLOURS = {
    "cloud_effect_sw_w_m2": SHORTWAVE_COLOUR,
    "cloud_effect_lw_w_m2": LONGWAVE_COLOUR,
    "cloud_effect_net_w_m2": BLACK,
}
_FREQUENCIES = {"day": "D", "month": "MS", "year": "YS"}
_FEWEST_DAYS = 7
_NEEDS_DAYS = "Load a week or more of a station's shortwave and longwave radiation with `skyhouse run PATH`."


def section(marts: Marts) -> Section:
    return Section("Climate", [_cloud_effect(marts), _lwd_by_year(marts), _trends(marts)])


def _cloud_effect(marts: Marts) -> Exhibit:
    def show(code: str, rows: pd.DataFrame) -> Iterator[Part]:
        days, months, years = (rows[rows["period"] == period] for period in _FREQUENCIES)
        if years["start_utc"].nunique() >= 5:
            yield plot(f"{code}, yearly means", years, _draw_effect)
            yield plot(f"{code}, mean seasonal cycle", months, _draw_seasons)
        elif months["start_utc"].nunique() >= 6:
            yield plot(f"{code}, monthly means", months, _draw_effect)
        else:
            yield plot(f"{code}, daily means", days, _draw_effect)

    query = f"""
        select station_code, period, start_utc, quantity, mean from marts.climate_means
        where period != 'hour' and quantity in {list(_EFFECT_COLOURS)} and mean is not null
        qualify count(distinct start_utc) filter (period = 'day') over (partition by station_code) >= {_FEWEST_DAYS}
    """
    return Exhibit(
        "Cloud radiative effect",
        "Measured minus clear-sky flux at the surface: clouds cool below zero and warm above. The net effect also "
        "needs upward shortwave.",
        marts.per_site(query, show),
        mart="climate_means",
        needs=_NEEDS_DAYS,
        legend=dict(zip(("downward shortwave", "downward longwave", "net"), _EFFECT_COLOURS.values(), strict=True)),
    )


def _draw_effect(axes: Axes, rows: pd.DataFrame) -> None:
    means = rows.pivot(index="start_utc", columns="quantity", values="mean")
    _draw_effect_lines(axes, means.asfreq(_FREQUENCIES[rows["period"].iloc[0]]))
    locator = dates.AutoDateLocator(minticks=3, maxticks=7)
    axes.xaxis.set(major_locator=locator, major_formatter=dates.ConciseDateFormatter(locator, show_offset=False))
    first, last = means.index.year[[0, -1]]
    axes.set_xlabel(str(first) if first == last else f"{first} to {last}")


def _draw_seasons(axes: Axes, months: pd.DataFrame) -> None:
    _draw_effect_lines(axes, months.pivot_table("mean", months["start_utc"].dt.month, "quantity"))
    axes.set_xticks(range(1, 13), list("JFMAMJJASOND"))
    axes.set_xlabel("Month")


def _draw_effect_lines(axes: Axes, means: pd.DataFrame) -> None:
    for quantity in means:
        axes.plot(means[quantity], ".-", color=_EFFECT_COLOURS[quantity], linewidth=1, markersize=3)
    axes.axhline(0, color=GREY, linewidth=0.6)
    axes.set_ylabel("Cloud radiative effect (W/m²)")


def _lwd_by_year(marts: Marts) -> Exhibit:
    def draw(axes: Axes, rows: pd.DataFrame) -> None:
        width_pt = min(18, 120 / (rows["year"].max() - rows["year"].min() + 1))
        for is_whole, years in rows.groupby("is_whole"):
            draw_boxes(axes, years["year"], years["quantiles"], SKY_BLUE if is_whole else GREY, width_pt)
        set_whole_number_axis(axes, rows["year"])
        axes.set(xlabel="Year", ylabel="Daily mean LWD (W/m²)")

    query = f"""
        select station_code, year, quantile_cont(mean, {BOX_QUANTILES}) filter (period = 'day') as quantiles,
            bool_or(period = 'year') as is_whole
        from marts.climate_means where period in ('day', 'year') and quantity = 'lwd_w_m2' and mean is not null
        group by all having count(*) >= {_FEWEST_DAYS}
    """
    return Exhibit(
        "Downward longwave by year",
        "Boxes span the middle half of the days, and whiskers 5 to 95%. A whole year that stands apart is unusual "
        "weather or a change of instrument, and tends to score badly when held out.",
        marts.plots(query, draw),
        mart="climate_means",
        needs=_NEEDS_DAYS,
        origin="Bipolar study, Figures 9 and 11",
        legend={"whole year": SKY_BLUE, "part of a year": GREY},
    )


def _trends(marts: Marts) -> Exhibit:
    rows = marts.frame("""
        select station_code, quantity, first_year || ' to ' || last_year as years,
            format(if(quantity like 'cloud_fraction%', '{:+.3f} ({:+.3f} to {:+.3f})', '{:+.1f} ({:+.1f} to {:+.1f})'),
                slope_per_decade, slope_low_per_decade, slope_high_per_decade) as "Per decade (95% interval)",
            if(is_significant, 'yes', 'no') as "Significant"
        from marts.climate_trends where slope_per_decade is not null order by station_code, years, quantity
    """)
    return Exhibit(
        "Trends",
        "Seasonal Theil–Sen slopes of the monthly means, with the seasonal Mann–Kendall test at 5%. Among many rows, "
        "one in twenty is significant by chance.",
        table(rows, grouped_by=["site_code", "years"]),
        mart="climate_trends",
        needs="Load more years of one station. `marts.climate_trends` says why each trend is withheld.",
    )
