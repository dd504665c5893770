"""Measured shortwave components, and the clear-sky curves of Long and Ackerman (2000) that they are compared with."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.radflux.local_days import TWILIGHT_END_COS_ZENITH, LocalDays
from skyhouse.python_models.radflux.options import LOWEST_COS_ZENITH

STALLED_SUNNY_MINUTES = 30


class Curves(NamedTuple):
    """Each day's three power laws in the cosine of the zenith angle. The sum is diffuse plus direct."""

    global_scale_w_m2: Floats
    global_exponent: Floats
    sum_scale_w_m2: Floats
    sum_exponent: Floats
    diffuse_ratio_scale: Floats
    diffuse_ratio_exponent: Floats


@dataclass(frozen=True)
class Shortwave:
    """Downward fluxes of a measured sky or a clear one."""

    global_w_m2: Floats
    sum_w_m2: Floats
    diffuse_w_m2: Floats
    diffuse_ratio: Floats

    def without_components(self, is_doubtful: Mask) -> Self:
        components = (self.sum_w_m2, self.diffuse_w_m2, self.diffuse_ratio)
        return type(self)(self.global_w_m2, *(np.where(is_doubtful, np.nan, values) for values in components))


def measured_shortwave(days: LocalDays) -> Shortwave:
    """Any one missing component follows from the other two."""
    record = days.record
    total, diffuse = days.fold(record.swd_w_m2), days.fold(record.dif_w_m2)
    direct = days.fold(record.dni_w_m2) * np.maximum(days.cos_zenith, 0)
    diffuse = np.where(np.isnan(diffuse), total - direct, diffuse)
    direct = np.where(np.isnan(direct), total - diffuse, direct)
    summed = diffuse + direct
    total = np.where(np.isnan(total), summed, total)
    total[total > 1500] = np.nan
    ratio = np.where((total > 1) & (diffuse > 1), diffuse / np.where(direct > 1, summed, total), np.nan)
    return Shortwave(total, summed, diffuse, ratio).without_components(np.abs(total - summed) > 100)


def clear_shortwave(days: LocalDays, curves: Curves) -> Shortwave:
    """The curves at every minute, bent so that they fade through twilight."""
    is_lit = days.cos_zenith > TWILIGHT_END_COS_ZENITH
    cos_zenith = days.cos_zenith[is_lit]
    day = is_lit.nonzero()[0]
    bent = cos_zenith.copy()
    is_low = cos_zenith < np.cos(np.radians(88))
    zenith_deg = np.degrees(np.arccos(cos_zenith[is_low]))
    bent[is_low] = np.cos(np.radians(np.interp(zenith_deg, (88, 90, 93), (88, 89.142857, 89.972351))))

    # Below the point where its tangent would reach 1 at the horizon, the diffuse ratio follows that tangent.
    scale, exponent = curves.diffuse_ratio_scale, curves.diffuse_ratio_exponent
    on_curve = np.maximum(cos_zenith, ((scale * (1 - exponent)) ** (-1 / exponent))[day])
    ratio = 1 + (scale[day] * on_curve ** exponent[day] - 1) * np.maximum(cos_zenith, 0) / on_curve

    # Nights count as zero only where the day has an estimate, or daily means would be made of nights alone.
    night = np.where(days.is_dark | ~np.isnan(curves.global_scale_w_m2), 0.0, np.nan)
    total, summed, diffuse_ratio = (np.repeat(night, is_lit.shape[1]).reshape(is_lit.shape) + v for v in (0, 0, 1))
    total[is_lit] = curves.global_scale_w_m2[day] * bent ** curves.global_exponent[day]
    summed[is_lit] = curves.sum_scale_w_m2[day] * bent ** curves.sum_exponent[day]
    diffuse_ratio[is_lit] = ratio
    return Shortwave(total, summed, diffuse_ratio * total, diffuse_ratio)


def tolerated_mismatch(cos_zenith: Floats) -> Floats:
    """How far the sum and the global pyranometer may part, as shares of their clear-sky values."""
    return np.where(cos_zenith > 0.25, 0.08, np.where(cos_zenith > 0.09, 0.16, np.inf))


def without_tracker_faults(measured: Shortwave, clear: Shortwave, cos_zenith: Floats) -> Shortwave:
    """Drop the components where they contradict the global pyranometer, or show a full sun and no beam."""
    transmission = measured.global_w_m2 / clear.global_w_m2
    mismatch = np.abs(transmission - measured.sum_w_m2 / clear.sum_w_m2)
    is_unshaded = (transmission > 0.9) & (measured.diffuse_w_m2 > 0.9 * measured.global_w_m2) & (cos_zenith > 0.12)
    return measured.without_components((mismatch > tolerated_mismatch(cos_zenith)) | is_unshaded)


def without_stalled_days(measured: Shortwave, clear: Shortwave, cos_zenith: Floats) -> Shortwave:
    """Drop the components of days with sunshine and never a beam, on which broken cloud would read as overcast."""
    is_high = cos_zenith >= LOWEST_COS_ZENITH
    is_sunny = (is_high & (measured.global_w_m2 > 0.95 * clear.global_w_m2)).sum(axis=1) >= STALLED_SUNNY_MINUTES
    has_beam = (is_high & (measured.diffuse_ratio < 0.9)).any(axis=1)
    return measured.without_components((is_sunny & ~has_beam)[:, None])


def best_swd_w_m2(days: LocalDays, measured: Shortwave) -> Floats:
    """The sum of the components, else the global pyranometer; without the thermal offsets of the night."""
    best = np.maximum(np.where(np.isnan(measured.sum_w_m2), measured.global_w_m2, measured.sum_w_m2), 0)
    is_known_day = days.is_dark | ~np.isnan(best).all(axis=1)
    return np.where((days.cos_zenith <= TWILIGHT_END_COS_ZENITH) & is_known_day[:, None], 0, best)
