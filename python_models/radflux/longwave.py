"""Measured longwave quantities and Brutsaert's clear-sky model, as Long and Turner (2008) use them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.radflux.fitting import row_quantile
from skyhouse.python_models.radflux.screen_air import ScreenAir, vapour_pressure_hpa
from skyhouse.python_models.radflux.windows import window_mean_and_sd

STEFAN_BOLTZMANN = 5.67e-8
BUILT_IN_HUMIDITY_TERM = (2.254e-9, 3.634)
"""Scale and exponent of the power of relative humidity that allows for haze."""
LARGEST_HAZE_W_M2 = 35
STEADINESS_LIMIT_W_M2 = 1.5
COLDNESS_LIMIT_K = 14.0
SITE_LIMIT_DAYS = 15


def black_body_w_m2(temperature_k: Floats | float) -> Floats:
    return STEFAN_BOLTZMANN * np.square(np.square(temperature_k))


def brightness_temperature_k(flux_w_m2: Floats) -> Floats:
    return np.sqrt(np.sqrt(flux_w_m2 / STEFAN_BOLTZMANN))


@dataclass(frozen=True)
class Longwave:
    lwd_w_m2: Floats
    air: ScreenAir

    def at(self, minutes: Mask) -> "Longwave":
        return Longwave(self.lwd_w_m2[minutes], ScreenAir(*(values[minutes] for values in self.air)))

    @cached_property
    def air_w_m2(self) -> Floats:
        return black_body_w_m2(self.air.temperature_k)

    @cached_property
    def vapour_factor(self) -> Floats:
        """Clear-sky emissivity is Brutsaert's coefficient times this."""
        temperature_k = self.air.temperature_k
        return (vapour_pressure_hpa(temperature_k, self.air.relative_humidity_pct) / temperature_k) ** (1 / 7)

    @cached_property
    def vapour_w_m2(self) -> Floats:
        return self.vapour_factor * self.air_w_m2

    @cached_property
    def coldness_k(self) -> Floats:
        """How much colder the sky looks than the air."""
        return self.air.temperature_k - brightness_temperature_k(self.lwd_w_m2)

    def variability_w_m2(self, minutes: int) -> Floats:
        """A few scattered values would look steady, so half the window must be present."""
        return window_mean_and_sd(self.lwd_w_m2, minutes, at_least=minutes // 2)[1]

    def humidity_term(self, scale: float, exponent: float) -> Floats:
        return np.minimum(scale * self.air.relative_humidity_pct**exponent, LARGEST_HAZE_W_M2 / self.vapour_w_m2)

    def clear_emissivity(self, coefficient: Floats, humidity_term: Floats) -> Floats:
        return np.minimum((coefficient + humidity_term) * self.vapour_factor, 1)

    def is_effectively_clear(self, variability_w_m2: Floats, coldness_limit_k: Floats) -> Mask:
        """A steady, cold sky: any cloud in it is too high or thin to matter to LWD."""
        return (variability_w_m2 <= STEADINESS_LIMIT_W_M2) & (self.coldness_k > coldness_limit_k)

    def site_coldness_limit_k(self, is_sw_clear: Mask) -> Floats:
        """For each day, the least coldness of the clear skies in the month around it, if that exceeds the usual limit.

        Dry air makes thin cloud look cold enough to pass as clear. Lowering the limit in humid air does harm.
        """
        daily = np.pad(row_quantile(self.coldness_k, is_sw_clear, 0.05, 30), SITE_LIMIT_DAYS, constant_values=np.nan)
        months = np.lib.stride_tricks.sliding_window_view(daily, 2 * SITE_LIMIT_DAYS + 1)
        return np.fmax(np.fmin.reduce(months, axis=1), COLDNESS_LIMIT_K)
