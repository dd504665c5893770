"""Cloud fraction from the size and variability of LWD, by the table of Duerr and Philipona (2004)."""

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.radflux.longwave import Longwave
from skyhouse.python_models.radflux.outputs import ClearFlag
from skyhouse.python_models.radflux.windows import window_mean

VARIABILITY_MINUTES = 23  # what the original's code uses; its documents say 21
# One row for each range of the cloud-free index: two limits of variability in W/m2, and the octas they separate.
VARIABILITY_LIMITS_W_M2 = np.array([(1, 2), (1, 2), (1, 1), (4, 4), (2, 8)], dtype=float)
OCTAS = np.array([(0, 1, 2), (1, 2, 3), (2, 4, 4), (5, 6, 6), (8, 7, 6)], dtype=float)


def cloud_octas(
    cloud_free_index: Floats,
    clear_emissivity: Floats,
    variability_w_m2: Floats,
    clear_index: float = 1.01,
    calm_w_m2: float = 1.0,
) -> Floats:
    """The index is LWD over clear-sky LWD. The defaults are RADFLUX's; APCADA's are stricter."""
    excess, headroom = cloud_free_index - clear_index, 1 / clear_emissivity - 1
    row = np.sum([excess > share * headroom for share in (0, 0.12, 0.21, 0.38)], axis=0, dtype=np.int8)
    lower, upper = VARIABILITY_LIMITS_W_M2.T
    column = (variability_w_m2 > np.r_[calm_w_m2, lower[1:]][row]).astype(np.int8) + (variability_w_m2 > upper[row])
    return np.where(np.isnan(excess + variability_w_m2), np.nan, OCTAS[row, column])


def longwave_cloud_fraction(
    sky: Longwave, clear_emissivity: Floats, is_sw_clear: Mask, coldness_limit_k: Floats
) -> tuple[Floats, Floats]:
    """The cloud fraction and the `ClearFlag`. The fraction mostly misses high, thin cloud."""
    clear_w_m2 = clear_emissivity * sky.air_w_m2
    index, variability = sky.lwd_w_m2 / clear_w_m2, sky.variability_w_m2(VARIABILITY_MINUTES)
    is_lw_clear = sky.is_effectively_clear(variability, coldness_limit_k)
    rules = {
        ClearFlag.SHORTWAVE_CLEAR: is_sw_clear,
        ClearFlag.LONGWAVE_CLEAR: is_lw_clear & (index <= 1.08),
        ClearFlag.STEADY_AND_COLD: is_lw_clear & (index > 1.08),
        ClearFlag.BELOW_CLEAR_SKY: index < 1,
    }
    flag = np.select(list(rules.values()), list(map(float, rules)), float(ClearFlag.NOT_CLEAR))
    is_cloudless = ((flag != ClearFlag.NOT_CLEAR) | (sky.lwd_w_m2 - clear_w_m2 < 2)) & ~np.isnan(index + variability)
    octas = np.where(is_cloudless, 0, cloud_octas(index, clear_emissivity, variability))
    return window_mean(octas, 7) / 8, flag
