"""A lidar profile with the layers found in it."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from skyhouse.warehouse.figure_style import BLACK, ORANGE, SKY_BLUE
from skyhouse.warehouse.report.marts import Marts
from skyhouse.warehouse.report.parts import Exhibit, Part, Section
from skyhouse.warehouse.report.plots import plot

_LAYER_COLOURS = {"high cloud": ORANGE, "lower cloud": SKY_BLUE}


def section(marts: Marts) -> Section:
    def show(code: str, chosen: pd.DataFrame) -> list[Part]:
        time = chosen["time_utc"].iloc[0]
        profile = marts.frame("from marts.lidar_profiles where site_code = ? and time_utc = ?", code, time)
        layers = marts.frame("from marts.lidar_layers where site_code = ? and time_utc = ?", code, time)
        title = f"{code}, {time:%Y-%m-%d %H:%M} UTC, {profile['wavelength_nm'].iloc[0]:.0f} nm"
        return [plot(title, profile, lambda axes, rows: _draw(axes, rows.iloc[0], layers))]

    query = """
        select site_code, time_utc from marts.lidar_profiles left join marts.lidar_layers using (site_code, time_utc)
        where channel is not null
        qualify row_number() over (
            partition by site_code order by is_high desc, top_height_m - base_height_m desc, time_utc desc
        ) = 1
    """
    profile = Exhibit(
        "Lidar profile",
        "Each site's sounding with the deepest high cloud, if it has any. Clear air fades steadily with height, and "
        "clouds stand out to the right. `skyhouse plot` draws a whole day.",
        marts.per_site(query, show),
        mart="lidar_profiles",
        needs="Load Licel or E-PROFILE files with `skyhouse run --site CODE PATH`.",
        origin="High-cloud study, Figure 2",
        legend=_LAYER_COLOURS,
    )
    return Section("Lidar", [profile])


def _draw(axes: Axes, profile: pd.Series, layers: pd.DataFrame) -> None:
    signal = np.ma.log10(profile["range_corrected_signal"])
    heights_m = profile["first_height_m"] + profile["height_step_m"] * np.arange(len(signal))
    axes.plot(signal, heights_m / 1000, color=BLACK, linewidth=0.7)
    for layer in layers.itertuples():
        colour = _LAYER_COLOURS["high cloud" if layer.is_high else "lower cloud"]
        axes.axhspan(layer.base_height_m / 1000, layer.top_height_m / 1000, color=colour, alpha=0.5)
    quantity = "backscatter (1/(m sr))" if profile["is_calibrated"] else "signal × range² (arbitrary units)"
    axes.set(ylim=0, xlabel=f"log₁₀ {quantity}", ylabel="Height above ground (km)")
