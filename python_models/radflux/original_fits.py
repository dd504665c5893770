"""The original's two ways to fit clear-sky shortwave: day by day, or once for the whole record."""

from dataclasses import dataclass

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.radflux.clear_detection import Pass, ShortwaveFit, nearly_clear
from skyhouse.python_models.radflux.fitting import interpolate_fits, power_law
from skyhouse.python_models.radflux.local_days import LocalDays
from skyhouse.python_models.radflux.shortwave import Curves, Shortwave

DAILY_FIT_MINUTES = 110
POOLED_DAY_MINUTES = 20
RATIO_EXPONENT_RANGE = (-1.0, -0.25)


def fit_one_day(days: LocalDays, measured: Shortwave, day: int, chosen: Mask, stage: Pass) -> Floats:
    """The six coefficients in the order of `Curves`, with NaN for those that the original rejects."""
    sun, noon = days.cos_zenith[day, chosen], days.noon_cos_zenith[day]
    is_final = stage is Pass.FINAL
    fitted = np.full(len(Curves._fields), np.nan)

    covers_noon = np.mean(sun > 0.6 * noon) >= 0.45 if is_final else stage is Pass.FIRST or sun.max() >= 0.8 * noon
    if covers_noon:
        scale, exponent = power_law(sun, measured.global_w_m2[day, chosen])
        if scale <= (1600 if is_final else 2000) and 0.9 <= exponent <= 2:
            fitted[:4] = scale, exponent, scale, exponent
            if is_final:
                scale, exponent = power_law(sun, measured.sum_w_m2[day, chosen])
                if scale <= 1600 and 0.9 <= exponent <= 1.5:
                    fitted[2:4] = scale, exponent

    scale, exponent = power_law(sun, measured.diffuse_ratio[day, chosen])
    if scale <= 1 and -2 <= exponent <= RATIO_EXPONENT_RANGE[1]:
        fitted[4:] = scale, exponent if exponent >= RATIO_EXPONENT_RANGE[0] and sun.min() <= 0.4 else np.nan
    return fitted


@dataclass(frozen=True)
class OriginalFits:
    days: LocalDays
    measured: Shortwave

    def daily(self, is_clear: Mask, stage: Pass, previous: Curves | None) -> ShortwaveFit:
        """Interpolates each coefficient between the days on which it was accepted."""
        if stage is Pass.FINAL and previous:
            is_clear = is_clear | nearly_clear(self.days, self.measured, previous)
        fits = np.full((len(Curves._fields), len(is_clear)), np.nan)
        for day in np.flatnonzero(is_clear.sum(axis=1) >= DAILY_FIT_MINUTES).tolist():
            fits[:, day] = fit_one_day(self.days, self.measured, day, is_clear[day], stage)
        return ShortwaveFit(Curves(*map(interpolate_fits, fits)), ~np.isnan(fits).any(axis=0))

    def pooled(self, is_clear: Mask, stage: Pass, previous: Curves | None) -> ShortwaveFit:
        """One fit, scaled by the distance to the sun; only the diffuse ratio's level varies from day to day."""
        days, measured = self.days, self.measured
        is_pooled = is_clear.sum(axis=1) >= POOLED_DAY_MINUTES
        pool = is_clear & is_pooled[:, None]
        sun, ones = days.cos_zenith[pool], np.ones(len(pool))
        unfitted = ShortwaveFit(Curves(*[ones * np.nan] * len(Curves._fields)), np.zeros_like(is_pooled))
        if not sun.size or sun.min() > 0.4 or sun.max() < 0.75 * days.noon_cos_zenith[is_pooled].max():
            return unfitted

        strength = days.sun_strength
        coefficients = []
        for flux in measured.global_w_m2, measured.sum_w_m2:
            scale, exponent = power_law(sun, (flux / strength[:, None])[pool])
            if not (scale <= 2000 and 0.9 <= exponent <= 2):
                return unfitted
            coefficients += [scale * strength, exponent * ones]
        scale, exponent = power_law(sun, measured.diffuse_ratio[pool])
        curves = Curves._make([*coefficients, scale * ones, np.clip(exponent, *RATIO_EXPONENT_RANGE) * ones])
        if stage is Pass.FINAL:
            curves = curves._replace(diffuse_ratio_scale=self._daily_ratio_scale(curves))
        return ShortwaveFit(curves, is_pooled)

    def _daily_ratio_scale(self, curves: Curves) -> Floats:
        """The level of each day's five clearest minutes."""
        sun = np.where(self.days.cos_zenith >= 0.3, self.days.cos_zenith, np.nan)
        shape = sun ** (curves.diffuse_ratio_exponent[:, None] + 0.04)
        level = self.measured.diffuse_ratio / shape
        highest = 140 * np.sqrt(sun) / (curves.sum_scale_w_m2[:, None] * sun ** curves.sum_exponent[:, None] * shape)
        is_kept = (self.measured.diffuse_w_m2 <= 200 * np.sqrt(sun)) & (level >= 0.04) & (level <= highest)
        lowest = np.sort(np.where(is_kept, level, np.nan), axis=1)[:, :5]
        is_accepted = (lowest.std(axis=1) < 0.01) & (lowest.mean(axis=1) < 0.2)
        is_after_last = is_accepted[::-1].cumsum()[::-1] == 0
        daily = interpolate_fits(np.where(is_accepted, lowest.mean(axis=1), np.nan))
        return np.where(is_after_last, curves.diffuse_ratio_scale, daily)
