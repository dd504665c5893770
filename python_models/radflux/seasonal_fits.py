"""Clear-sky shortwave fits that need neither a moving sun nor whole clear days.

Near a pole the sun's height hardly changes in a day, and on a cloudy coast clear spells are short. Neither can fix
an exponent, but both can fix a level. So the exponents come from the whole sunlit season unless the day is fit to
give its own.
"""

from dataclasses import dataclass

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.radflux.clear_detection import LOWEST_FITTED_COS_ZENITH, Pass, ShortwaveFit
from skyhouse.python_models.radflux.fitting import interpolate_fits, power_law, row_quantile
from skyhouse.python_models.radflux.local_days import LocalDays
from skyhouse.python_models.radflux.original_fits import DAILY_FIT_MINUTES, RATIO_EXPONENT_RANGE, fit_one_day
from skyhouse.python_models.radflux.shortwave import Curves, Shortwave

LEAST_SUN_SPAN = 1.3
"""The ratio of the largest to the smallest cosine of the zenith angle that an exponent needs."""
LEVEL_MINUTES = 60
LEVEL_SHARE_OF_NOON = 0.4
"""A level taken with the sun far below its height at noon would be carried too far along the curve."""
FLUX_EXPONENT_RANGE = (1.0, 1.5)
TYPICAL_EXPONENTS = (1.2, 1.2, -0.7)
"""Of global, sum and diffuse ratio, for a season in which the sun spans too little to fit them."""
POOL_SAMPLE_MINUTES = 5000
FLUX_SCALES = [Curves._fields.index(name) for name in ("global_scale_w_m2", "sum_scale_w_m2")]


@dataclass(frozen=True)
class SeasonalFits:
    days: LocalDays
    measured: Shortwave
    reach_days: float

    def __call__(self, is_clear: Mask, stage: Pass, previous: Curves | None) -> ShortwaveFit:
        days = self.days
        is_clear = is_clear & (days.cos_zenith > LOWEST_FITTED_COS_ZENITH)
        fits = np.full((len(Curves._fields), len(is_clear)), np.nan)
        filled = fits.copy()
        season_number = days.is_dark.cumsum()
        for number in np.unique(season_number[~days.is_dark]):
            season = (season_number == number) & ~days.is_dark
            self._fit_levels(is_clear & season[:, None], fits)
            if stage is Pass.FINAL:
                self._fit_exponents(is_clear & season[:, None], fits)
            filled[:, season] = [interpolate_fits(values, self.reach_days) for values in fits[:, season]]
        filled[FLUX_SCALES] *= days.sun_strength
        return ShortwaveFit(Curves(*filled), ~np.isnan(fits[0]))

    def _fit_levels(self, is_clear: Mask, fits: Floats) -> None:
        """Enter the season's exponents, and scales at 1 AU, on each day that has a long enough clear spell."""
        days, measured = self.days, self.measured
        is_high = is_clear & (days.cos_zenith >= LEVEL_SHARE_OF_NOON * days.noon_cos_zenith[:, None])
        rows = np.flatnonzero(is_high.sum(axis=1) >= LEVEL_MINUTES)
        if not rows.size:
            return
        sun, strength, is_clear, is_high = (
            days.cos_zenith[rows],
            days.sun_strength[rows, None],
            is_clear[rows],
            is_high[rows],
        )
        quantities = (
            measured.global_w_m2[rows] / strength,
            measured.sum_w_m2[rows] / strength,
            measured.diffuse_ratio[rows],
        )
        sample = slice(None, None, 1 + is_clear.sum() // POOL_SAMPLE_MINUTES)
        pooled_sun = sun[is_clear][sample]
        ranges = FLUX_EXPONENT_RANGE, FLUX_EXPONENT_RANGE, RATIO_EXPONENT_RANGE
        for index, (values, exponent, limits) in enumerate(zip(quantities, TYPICAL_EXPONENTS, ranges, strict=True)):
            if pooled_sun.max() >= LEAST_SUN_SPAN * pooled_sun.min():
                exponent = np.clip(power_law(pooled_sun, values[is_clear][sample])[1], *limits)
            fits[2 * index, rows] = row_quantile(values / np.where(is_high, sun, 1) ** exponent, is_high, 0.5)
            fits[2 * index + 1, rows] = exponent

    def _fit_exponents(self, is_clear: Mask, fits: Floats) -> None:
        """Replace those entries on days whose own fit the original would accept, over a wide enough range of sun."""
        for day in np.flatnonzero(is_clear.sum(axis=1) >= DAILY_FIT_MINUTES).tolist():
            sun = self.days.cos_zenith[day, is_clear[day]]
            if sun.max() >= LEAST_SUN_SPAN * sun.min():
                own = fit_one_day(self.days, self.measured, day, is_clear[day], Pass.FINAL)
                own[FLUX_SCALES] /= self.days.sun_strength[day]
                if not np.isnan(own).any():
                    fits[:, day] = own
