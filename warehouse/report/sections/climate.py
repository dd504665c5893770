"""Means over days, months and years, and their trends."""

import pandas as pd
from matplotlib import dates
from matplotlib.axes import Axes

from skyhouse.warehouse.figure_style import BLACK, GREY, LONGWAVE_COLOUR, SHORTWAVE_COLOUR, SKY_BLUE
from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Exhibit, Section
from skyhouse.warehouse.report.plots import BOX_QUANTILES, draw_boxes, set_whole_number_axis
from skyhouse.warehouse.report.tables import table

_EFFECT_COLOURS = {
    "cloud_effect_sw_w_m2": SHORTWAVE_COLOUR,
    "cloud_effect_lw_w_m2": LONGWAVE_COLOUR,
    "cloud_effect_net_w_m2": BLACK,
}
_NEEDS_DAYS = "Load whole days of a station's shortwave and longwave radiation with `skyhouse run PATH`."


def section(marts: Marts) -> Section:
    return Section("Climate", [_cloud_effect(marts), _lwd_by_year(marts), _trends(marts)])


def _cloud_effect(marts: Marts) -> Exhibit:
    def draw(axes: Axes, rows: pd.DataFrame) -> None:
        is_daily = rows["period"].iloc[0] == "day"
        means = rows.pivot(index="start_utc", columns="quantity", values="mean").asfreq("D" if is_daily else "MS")
        for quantity in means:
            axes.plot(means[quantity], ".-", color=_EFFECT_COLOURS[quantity], linewidth=1, markersize=3)
        axes.axhline(0, color=GREY, linewidth=0.6)
        margin = pd.Timedelta(days=2 if is_daily else 15)
        axes.set_xlim(means.index[0] - margin, means.index[-1] + margin)
        locator = dates.AutoDateLocator(minticks=3, maxticks=7)
        axes.xaxis.set(major_locator=locator, major_formatter=dates.ConciseDateFormatter(locator))
        axes.set(ylabel="Cloud radiative effect (W/m²)", xlabel="Day" if is_daily else "Month")

    query = f"""
        select station_code, period, start_utc, quantity, mean from marts.climate_means
        where period in ('day', 'month') and quantity in {list(_EFFECT_COLOURS)} and mean is not null
        qualify period = if(
            count(distinct start_utc) filter (period = 'month') over (partition by station_code) >= 6, 'month', 'day'
        )
    """
    return Exhibit(
        "Cloud radiative effect",
        "Measured minus clear-sky flux at the surface: clouds cool below zero and warm above. Monthly means, or daily "
        "ones for records under six months. The net effect also needs upward shortwave.",
        marts.plots(query, draw),
        mart="climate_means",
        needs=_NEEDS_DAYS,
        legend=dict(zip(("downward shortwave", "downward longwave", "net"), _EFFECT_COLOURS.values(), strict=True)),
    )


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
        group by all having bool_or(period = 'day')
    """
    return Exhibit(
        "Downward longwave by year",
        "Boxes span the middle half of the days, and whiskers 5 to 95%. A whole year that stands apart is unusual "
        "weather or a change of instrument, and tends to score badly when held out.",
        marts.plots(query, draw),
        mart="climate_means",
        needs=_NEEDS_DAYS,
        origin="Bipolar study, appendix",
        legend={"whole year": SKY_BLUE, "part of a year": GREY},
    )


def _trends(marts: Marts) -> Exhibit:
    rows = marts.frame("""
        select station_code, quantity, first_year || '–' || last_year as "Years",
            format(if(quantity like 'cloud_fraction%', '{:+.3f} ({:+.3f} to {:+.3f})', '{:+.1f} ({:+.1f} to {:+.1f})'),
                slope_per_decade, slope_low_per_decade, slope_high_per_decade) as "Per decade (95% interval)",
            if(is_significant, 'yes', 'no') as "Significant"
        from marts.climate_trends where slope_per_decade is not null order by station_code, quantity
    """)
    return Exhibit(
        "Trends",
        "Seasonal Theil–Sen slopes of the monthly means, with the seasonal Mann–Kendall test at 5%. Among many rows, "
        "one in twenty is significant by chance.",
        table(rows),
        mart="climate_trends",
        needs="Load more years of one station. `marts.climate_trends` says why each trend is withheld.",
    )
