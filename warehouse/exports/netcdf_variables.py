"""The columns of `marts.sky_minutes` as netCDF variables."""

from dataclasses import dataclass

from skyhouse.python_models.radflux.outputs import ClearFlag, HumiditySource


@dataclass(frozen=True)
class Quantity:
    column: str
    units: str
    standard_name: str | None = None
    conversion: str = "{}"
    """SQL, with `{}` for the column."""
    long_name: str | None = None
    """Needed only where the conversion makes the column's own description untrue."""


@dataclass(frozen=True)
class Flag:
    column: str
    long_name: str
    meanings: dict[int, str]
    conversion: str = "{}"


def _flux(column: str, standard_name: str | None = None) -> Quantity:
    return Quantity(column, "W m-2", standard_name)


def _coded_text(column: str, long_name: str, *texts: str) -> Flag:
    return Flag(column, long_name, dict(enumerate(texts)), f"list_position({list(texts)}, {{}}) - 1")


_COS_ZENITH = "cos(radians(solar_zenith_deg))"
_SWD, _SWU = "surface_downwelling_shortwave_flux_in_air", "surface_upwelling_shortwave_flux_in_air"
_LWD, _LWU = "surface_downwelling_longwave_flux_in_air", "surface_upwelling_longwave_flux_in_air"
_DIFFUSE = "surface_diffuse_downwelling_shortwave_flux_in_air"
_CLEAR = "_assuming_clear_sky"

# Named as in ARM's radflux1long product.
_ARM_VARIABLES: dict[str, Quantity | Flag] = {
    "cosine_zenith": Quantity("solar_zenith_deg", "1", None, _COS_ZENITH, "Cosine of the solar zenith angle"),
    "downwelling_shortwave": _flux("swd_best_w_m2", _SWD),
    "diffuse_downwelling_shortwave": _flux("dif_w_m2", _DIFFUSE),
    "direct_downwelling_shortwave": Quantity(
        "dni_w_m2",
        "W m-2",
        "surface_direct_downwelling_shortwave_flux_in_air",
        f"{{}} * greatest({_COS_ZENITH}, 0)",
        "Direct shortwave on the horizontal",
    ),
    "upwelling_shortwave": _flux("swu_w_m2", _SWU),
    "downwelling_longwave": _flux("lwd_w_m2", _LWD),
    "upwelling_longwave": _flux("lwu_w_m2", _LWU),
    "clearsky_downwelling_shortwave": _flux("swd_clear_w_m2", _SWD + _CLEAR),
    "clearsky_diffuse_downwelling_shortwave": _flux("dif_clear_w_m2", _DIFFUSE + _CLEAR),
    "clearsky_direct_downwelling_shortwave": _flux("direct_clear_w_m2"),
    "clearsky_upwelling_shortwave": _flux("swu_clear_w_m2", _SWU + _CLEAR),
    "clearsky_downwelling_longwave": _flux("lwd_clear_w_m2", _LWD + _CLEAR),
    "clearsky_upwelling_longwave": _flux("lwu_clear_w_m2", _LWU + _CLEAR),
    "clearsky_status": Flag(
        "clear_flag", "Why the sky counts as clear", {flag.value: flag.name.lower() for flag in ClearFlag}
    ),
    "cloudfraction_shortwave": Quantity("cloud_fraction_sw", "1", "cloud_area_fraction"),
    "cloudfraction_longwave": Quantity("cloud_fraction_lw", "1", "cloud_area_fraction"),
    "cloud_transmissivity_shortwave": Quantity("transmissivity", "1"),
    "visible_cloud_optical_depth": Quantity("cloud_optical_depth", "1", "atmosphere_optical_thickness_due_to_cloud"),
    "tau_asymmetry_parameter_status": Flag(
        "is_ice_cloud", "Phase assumed for the optical depth", {1: "liquid", 2: "ice"}, "{}::integer + 1"
    ),
    "cloud_radiating_temperature": Quantity("cloud_temperature_k", "K"),
    "air_temperature": Quantity("air_temperature_k", "K", "air_temperature"),
    "relative_humidity": Quantity("relative_humidity_pct", "%", "relative_humidity"),
}

# The rest keep their names in the mart.
_OWN_VARIABLES: tuple[Quantity | Flag, ...] = (
    _coded_text("sky_condition", "Sky condition", "clear", "cloudy", "overcast"),
    _coded_text("label_source", "Cloud fraction behind the sky condition", "sw", "lw"),
    Quantity("cloud_fraction", "1", "cloud_area_fraction"),
    Quantity("cloud_fraction_apcada", "1", "cloud_area_fraction"),
    Quantity("cloud_fraction_van_den_broeke", "1"),
    _flux("swd_w_m2", _SWD),
    _flux("dni_w_m2", "surface_direct_along_beam_shortwave_flux_in_air"),
    Quantity("lwd_clear_unclamped_w_m2", "W m-2", long_name="Clear-sky downward longwave, not limited to the measured"),
    _flux("cloud_effect_sw_w_m2"),
    Quantity("cloud_effect_net_sw_w_m2", "W m-2", long_name="Cloud radiative effect on net shortwave"),
    _flux("cloud_effect_lw_w_m2"),
    Quantity("pressure_hpa", "hPa", "surface_air_pressure"),
    _coded_text("humidity_source", "Humidity behind the longwave estimates", *(s.name.lower() for s in HumiditySource)),
    Quantity("days_to_sw_fit", "day"),
    Quantity("days_to_lw_fit", "day"),
)

VARIABLES = _ARM_VARIABLES | {variable.column: variable for variable in _OWN_VARIABLES}
