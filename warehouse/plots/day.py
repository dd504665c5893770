"""Choosing the figure for a day, and giving it its title."""

from datetime import datetime, timedelta

from matplotlib.dates import DateFormatter
from matplotlib.figure import Figure

from skyhouse.warehouse.database import Connection
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.exports.selection import span_of
from skyhouse.warehouse.exports.sites import StoredSite
from skyhouse.warehouse.figure_style import mark_simulated
from skyhouse.warehouse.plots.lidar import HAS_SIGNAL, draw_lidar
from skyhouse.warehouse.plots.radiation import draw_radiation

_TIMES = {
    draw_radiation: "select time_utc from marts.sky_minutes where station_code = $code",
    draw_lidar: f"select time_utc from marts.lidar_profiles where site_code = $code and {HAS_SIGNAL}",
}


def draw_day(connection: Connection, site: StoredSite, date: str, lidar_only: bool = False) -> Figure:
    """Call it, and save the figure, inside `figure_style()`."""
    start, stop = span_of(date)
    if stop - start != timedelta(days=1):
        raise SkyhouseError(f"{date!r} is not one day. Give a date such as 2021-03-20.")
    nearest_days = {
        draw: nearest
        for draw in ([draw_lidar] if lidar_only else _TIMES)
        if (nearest := _nearest_day(connection, _TIMES[draw], site.code, start))
    }
    wanted = "lidar profiles" if lidar_only else "radiation or lidar profiles"
    if not nearest_days:
        raise SkyhouseError(f"{site.code} has no {wanted} to draw. `skyhouse status` shows what is loaded.")
    draw, nearest = min(nearest_days.items(), key=lambda entry: abs(entry[1] - start))
    if nearest != start:
        raise SkyhouseError(f"{site.code} has no {wanted} on {date}. The nearest day with any is {nearest:%Y-%m-%d}.")

    figure = Figure(layout="constrained")
    time_axes = draw(figure, connection, site.code, start, stop)
    time_axes.xaxis.set_major_formatter(DateFormatter("%H:%M"))
    time_axes.set_xlabel("Time (UTC)")
    figure.suptitle(f"{site.label}, {start:%Y-%m-%d}", x=0.01, ha="left", weight="bold", size=10)
    if site.is_simulated:
        mark_simulated(figure)
    return figure


def _nearest_day(connection: Connection, times: str, code: str, day: datetime) -> datetime | None:
    query = f"""
        select arg_min(day, (abs(day - $day::date), day))::timestamp from (select time_utc::date as day from ({times}))
    """
    [(nearest,)] = connection.execute(query, {"code": code, "day": day}).fetchall()
    return nearest
