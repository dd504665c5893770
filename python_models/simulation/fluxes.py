"""Surface fluxes in W/m2 under simulated weather, from a one-layer atmosphere that shares no formula with RADFLUX."""

import numpy as np
from scipy.constants import Stefan_Boltzmann
from scipy.special import ndtr

from skyhouse.python_models.arrays import Floats
from skyhouse.python_models.simulation.noise import Noise
from skyhouse.python_models.simulation.weather import Weather

SOLAR_CONSTANT_W_M2 = 1361
CLEAR_SKY_ALBEDO = 0.07
DROPLET_ASYMMETRY = 0.85
GROUND_EMISSIVITY = 0.98


def shortwave(weather: Weather, noise: Noise, cos_zenith: Floats, distance_au: Floats) -> dict[str, Floats]:
    """Beer's law in clear air, Eddington's solution in cloud, and reflections between ground and sky."""
    sun = np.maximum(cos_zenith, 0)
    air_mass = 35 / np.sqrt(1224 * sun**2 + 1)
    relative_pressure = weather.pressure_hpa / 1013
    # Ozone and the mixed gases absorb, and so does vapour.
    unabsorbed = 1 - 0.043 * np.sqrt(air_mass) - 0.09 * (weather.water_column_cm * air_mass) ** 0.3
    past_molecules = np.exp(-0.095 * (relative_pressure * air_mass) ** 0.85)
    past_aerosol = np.exp(-0.035 * relative_pressure**3 * np.exp(0.25 * noise.normal("haze", 7100)) * air_mass)
    incoming = SOLAR_CONSTANT_W_M2 / distance_au**2 * unabsorbed * (cos_zenith > 0)
    clear_beam = incoming * past_molecules * past_aerosol
    # Molecules scatter half of their light downwards, aerosol most of it.
    clear_global = sun * (clear_beam + incoming * (0.5 * (1 - past_molecules) + 0.7 * (1 - past_aerosol)))

    cover, depth = weather.cover, weather.optical_depth
    cloud_beam = np.exp(-depth * air_mass)
    resistance = 4 / 3 + (1 - DROPLET_ASYMMETRY) * depth
    cloud_transmittance = (2 / 3 + sun + (2 / 3 - sun) * cloud_beam) / resistance
    sky_albedo = CLEAR_SKY_ALBEDO + cover * 0.85 * (1 - 4 / 3 / resistance)
    area_global = clear_global * (1 - cover + cover * cloud_transmittance) / (1 - weather.albedo * sky_albedo)
    dif = area_global - sun * clear_beam * (1 - cover + cover * cloud_beam)

    # The sun is hidden for a share of the time equal to the cover, in spells of minutes with soft edges.
    edge = 0.5 * cover * (1 - cover) + 1e-9
    hidden = np.clip((cover - ndtr(noise.normal("sun patch", 5))) / edge + 0.5, 0, 1)
    dni = clear_beam * (1 - hidden + hidden * cloud_beam)
    dif = dif * (1 + 0.15 * cover * (1 - cover) * noise.normal("cloud sides", 4))
    swd = dif + sun * dni
    return {
        "swd_w_m2": swd,
        "dni_w_m2": dni,
        "dif_w_m2": dif,
        "swu_w_m2": weather.albedo * swd,
        "swd_clear_w_m2": clear_global / (1 - weather.albedo * CLEAR_SKY_ALBEDO),
    }


def longwave(weather: Weather, noise: Noise) -> dict[str, Floats]:
    """Vapour radiates mostly from above the inversion; grey cloud fills the window that it leaves."""
    emissivity = 0.73 * (weather.water_column_cm + 0.02) ** 0.12  # the offset stands for carbon dioxide
    clear = emissivity * _black_body(0.7 * weather.aloft_temperature_k + 0.3 * weather.air_temperature_k)
    cover = weather.cover
    # A pyrgeometer weights the zenith, so patches passing overhead make broken skies flicker.
    overhead = np.clip(cover + 0.4 * cover * (1 - cover) * noise.normal("zenith patch", 6), 0, 1)
    cloud_emissivity = 1 - np.exp(-0.7 * weather.optical_depth)
    lwd = clear + overhead * (1 - emissivity) * cloud_emissivity * _black_body(weather.cloud_temperature_k)
    lwu = GROUND_EMISSIVITY * _black_body(weather.ground_temperature_k) + (1 - GROUND_EMISSIVITY) * lwd
    return {"lwd_w_m2": lwd, "lwu_w_m2": lwu, "lwd_clear_w_m2": clear}


def _black_body(temperature_k: Floats) -> Floats:
    return Stefan_Boltzmann * np.square(np.square(temperature_k))
