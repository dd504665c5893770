"""Where the stations and sites are."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from skyhouse.warehouse.figure_style import BLUE, GREY, ORANGE
from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Exhibit, Part, Section
from skyhouse.warehouse.report.plots import plot
from skyhouse.warehouse.report.tables import table
from skyhouse.warehouse.summary import FIRST_DAY

_POLAR_RADIUS_DEG = 30


def section(marts: Marts) -> Section:
    return Section("Stations and sites", [_maps(marts), _positions(marts)])


def _maps(marts: Marts) -> Exhibit:
    sites = marts.frame("""
        select site_code, latitude, longitude, has_radiation from marts.sites
        where latitude is not null and longitude is not null order by site_code
    """)
    maps: list[Part] = [] if sites.empty else [plot("World", sites, _draw_world)]
    for title, sign in (("Arctic", 1), ("Antarctic", -1)):
        if len(polar := sites[sign * sites["latitude"] >= 90 - _POLAR_RADIUS_DEG]):
            maps.append(plot(title, polar, partial(_draw_pole, sign=sign)))
    return Exhibit(
        "Map",
        "Each dot is a station or site. Where they crowd, some go unnamed.",
        maps,
        mart="sites",
        needs="Load files that state a position, or give one under `[sites.CODE]` in `skyhouse.toml`.",
        origin="Bipolar study, Figure 1",
        legend={"radiation station": BLUE, "other site": ORANGE},
    )


def _draw_world(axes: Axes, sites: pd.DataFrame) -> None:
    axes.set(xlim=(-180, 180), ylim=(-90, 90), xlabel="Longitude (° east)", ylabel="Latitude (° north)")
    axes.set(xticks=range(-180, 181, 90), yticks=range(-90, 91, 30))
    axes.grid(linewidth=0.4)
    _draw_sites(axes, sites, (sites["longitude"] + 180) % 360 - 180, sites["latitude"])


def _draw_pole(axes: Axes, sites: pd.DataFrame, sign: int) -> None:
    """Azimuthal equidistant, with Greenwich below the North Pole and above the South Pole."""

    def projected(from_pole_deg: object, longitude: object) -> tuple[Any, Any]:
        radius, angle = np.asarray(from_pole_deg), np.radians(np.asarray(longitude))
        return radius * np.sin(angle), -sign * radius * np.cos(angle)

    reach = 1.2 * _POLAR_RADIUS_DEG
    axes.set(position=(0, 0, 1, 0.94), xlim=(-reach, reach), ylim=(-reach, reach), aspect=1)
    axes.set_axis_off()
    for radius in range(10, _POLAR_RADIUS_DEG + 1, 10):
        axes.plot(*projected(radius, np.arange(0, 361, 5)), color=GREY, linewidth=0.5)
        axes.text(
            *projected(radius, 135 if sign > 0 else -135), f"{90 - radius}°", color="#666666", size=8, ha="center"
        )
    for longitude, name in ((0, "0°"), (90, "90° E"), (180, "180°"), (-90, "90° W")):
        axes.plot(*projected([0, _POLAR_RADIUS_DEG], longitude), color=GREY, linewidth=0.5)
        beyond = _POLAR_RADIUS_DEG + (7 if longitude % 180 else 3)
        axes.text(*projected(beyond, longitude), name, color="#666666", size=8, ha="center", va="center")
    _draw_sites(axes, sites, *projected(90 - sign * sites["latitude"], sites["longitude"]))


def _draw_sites(axes: Axes, sites: pd.DataFrame, x: np.ndarray, y: np.ndarray) -> None:
    axes.scatter(x, y, 22, np.where(sites["has_radiation"], BLUE, ORANGE), zorder=3, clip_on=False)
    dots = axes.transLimits.transform(np.column_stack([x, y]))
    taken = [Bbox([dot - 0.01, dot + 0.01]) for dot in dots]
    for code, dot in zip(sites["site_code"], dots, strict=True):
        # Sizes are estimates in fractions of the axes, since measuring text would need a second drawing.
        width, height = 0.027 * len(code), 0.06
        for shift in product((0.02, -0.02 - width), (0, -height)):
            box = Bbox([dot + shift, dot + shift + (width, height)])
            if box.x0 > 0 and box.x1 < 1.04 and box.y0 >= 0 and not box.count_overlaps(taken):
                taken.append(box)
                edge, side = (box.x0, "left") if shift[0] > 0 else (box.x1, "right")
                axes.text(edge, box.y0, code, transform=axes.transAxes, ha=side, va="bottom", size=8)
                break


def _positions(marts: Marts) -> Exhibit:
    rows = marts.frame(f"""
        select site_code, nullif(name, site_code) as "Name", latitude as "Latitude (°N)", longitude as "Longitude (°E)",
            elevation_m::integer as "Elevation (m)",
            {FIRST_DAY}::varchar as "From", last_time_utc::date::varchar as "To"
        from marts.sites order by site_code
    """)
    return Exhibit(
        "Positions and periods",
        "The period runs from the first to the last row of any kind.",
        table(rows),
        mart="sites",
        needs="Load files with `skyhouse run PATH`.",
        origin="Bipolar study, Table 1",
    )
