"""Cloud fraction and labels from radiation, and how they compare with observers."""

import pandas as pd
from matplotlib.axes import Axes

from skyhouse.warehouse.figure_style import BLACK, LONGWAVE_COLOUR, SHORTWAVE_COLOUR, SKY_CONDITION_COLOURS
from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Exhibit, Heading, Section
from skyhouse.warehouse.report.strips import MOST_COLUMNS, strip
from skyhouse.warehouse.report.tables import SKY_SHARES, table, widened
from skyhouse.warehouse.report.wording import NEEDS_RADIATION, label
from skyhouse.warehouse.summary import FIRST_DAY

_SAMPLE_COLOURS = {"sw": SHORTWAVE_COLOUR, "lw_daylight": BLACK, "lw": LONGWAVE_COLOUR}
_NEEDS_LABELS = "Load diffuse and global shortwave, or longwave and air temperature, that include some clear hours."


def section(marts: Marts) -> Section:
    exhibits = (_label_counts, _availability, _carpets, _distributions, _label_shares, _agreement)
    return Section("Cloud cover from radiation", [exhibit(marts) for exhibit in exhibits])


def _label_counts(marts: Marts) -> Exhibit:
    rows = marts.frame("""
        select station_code, n_minutes as "Minutes with data", n_labelled as "Labelled",
            labelled_pct as "Labelled (%)", n_labelled_sw as "From shortwave", n_labelled_lw as "From longwave",
            n_labelled_without_humidity as "Of those, without humidity"
        from marts.label_availability order by station_code
    """)
    return Exhibit(
        "Labelled minutes",
        "A minute is labelled from shortwave where the sun is high enough, and otherwise from longwave.",
        table(rows),
        mart="label_availability",
        needs=NEEDS_RADIATION,
        origin="Bipolar study, Table 2",
    )


def _availability(marts: Marts) -> Exhibit:
    rows = marts.frame(f"""
        with days as (
            select station_code, start_utc, coverage,
                min(start_utc) over () as first_day,
                date_diff('day', first_day, max(start_utc) over ()) + 1 as n_days,
                ceil(n_days / {MOST_COLUMNS})::integer as days_per_column
            from marts.climate_means inner join marts.sites on station_code = site_code
            where period = 'day' and quantity = 'cloud_fraction' and start_utc >= {FIRST_DAY}
        )
        select station_code, first_day, n_days, days_per_column,
            date_diff('day', first_day, start_utc) // days_per_column as place,
            sum(coverage) / least(days_per_column, n_days - place * days_per_column) as value
        from days group by station_code, first_day, n_days, days_per_column, place
    """)
    rows["line"] = rows.groupby("site_code").ngroup()
    bands = [Heading.of(code, of_station) for code, of_station in rows.groupby("site_code")]
    return Exhibit(
        "Data availability",
        "The share of the time that has a cloud fraction. Blank stretches have no data at all.",
        [strip(Heading.of("", rows), rows, len(bands), bands)] if bands else [],
        mart="climate_means",
        needs=NEEDS_RADIATION,
        origin="Bipolar study, Figures 8 and 10",
        scale=("0% labelled", "100%"),
    )


def _carpets(marts: Marts) -> Exhibit:
    rows = marts.frame(f"""
        with hours as (
            select station_code, start_utc, mean from marts.climate_means
            where period = 'hour' and quantity = 'cloud_fraction' and mean is not null
        ),
        spans as (
            select station_code, min(start_utc)::date as first_day, max(start_utc)::date - first_day + 1 as n_days,
                ceil(n_days / {MOST_COLUMNS})::integer as days_per_column
            from hours group by station_code
        )
        select spans.*, (start_utc::date - first_day) // days_per_column as place, hour(start_utc) as line,
            avg(mean) as value
        from hours inner join spans using (station_code) group by all
    """)
    bands = [Heading(f"{hour:02}:00") for hour in range(0, 24, 6)]
    return Exhibit(
        "Cloud fraction by day and hour",
        "Hourly means, with the time of day in UTC running down. Weather makes upright stripes. An edge that follows "
        "sunrise and sunset is the change from shortwave to longwave, which misses thin high cloud. "
        "Long records are averaged over several days a column.",
        [strip(Heading.of(code, of_station), of_station, 24, bands) for code, of_station in rows.groupby("site_code")],
        mart="climate_means",
        needs=_NEEDS_LABELS,
        scale=("0, clear", "1, overcast"),
    )


def _distributions(marts: Marts) -> Exhibit:
    def draw(axes: Axes, rows: pd.DataFrame) -> None:
        for place, (sample, colour) in enumerate(_SAMPLE_COLOURS.items()):
            bins = rows[rows["sample"] == sample]
            axes.vlines(bins["bin_low"] + 0.025 * (place + 1), 0, 100 * bins["share"], colour, linewidth=4.5)
        axes.set(xlim=(0, 1), ylim=0, xlabel="Cloud fraction (0 to 1)", ylabel="Minutes (%)")

    return Exhibit(
        "Distribution of cloud fraction",
        "Most skies are nearly clear or nearly overcast. Shortwave against longwave in daylight shows how the methods "
        "differ; longwave in daylight against all longwave shows how day and night differ.",
        marts.plots("from marts.cloud_fraction_histograms", draw),
        mart="cloud_fraction_histograms",
        needs=_NEEDS_LABELS,
        origin="Bipolar study, Figure 3",
        legend={label(sample): colour for sample, colour in _SAMPLE_COLOURS.items()},
    )


def _label_shares(marts: Marts) -> Exhibit:
    rows = marts.frame(f"""
        select station_code, sample, {SKY_SHARES} as shares from marts.sky_condition_shares
        where sample in ('sw', 'lw', 'combined') group by all order by station_code, sample desc
    """)
    return Exhibit(
        "Shares of the labels",
        "Percent of the minutes that each method labels. Shortwave covers daylight only.",
        table(widened(rows, "sample", "shares")),
        mart="sky_condition_shares",
        needs=_NEEDS_LABELS,
        origin="Bipolar study, Figure 4",
        legend=SKY_CONDITION_COLOURS,
    )


def _agreement(marts: Marts) -> Exhibit:
    rows = marts.frame("""
        select station_code, truth, method, n_pairs as "Pairs", bias as "Bias",
            mean_absolute_error as "Mean abs. error", (100 * share_within_1_okta)::integer as "Within 1 okta (%)",
            (100 * share_within_2_oktas)::integer as "Within 2 oktas (%)"
        from marts.method_scores where sample = 'all'
        order by station_code, truth, list_position(['combined', 'sw', 'lw'], method), method
    """)
    return Exhibit(
        "Agreement with observers and ceilometers",
        "Errors are in cloud fraction, estimate minus report. Each method is scored where it has an estimate, so the "
        "pairs differ.",
        table(rows, grouped_by=["site_code", "truth"]),
        mart="method_scores",
        needs="Load observers' reports or ceilometer files for a radiation station. Some BSRN files hold reports.",
    )
