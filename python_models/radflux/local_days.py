"""A record laid out as local standard days of one-minute values, so that each solar day is one row."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from skyhouse.python_models.arrays import Floats, Mask
from skyhouse.python_models.radflux.record import StationRecord

MINUTES_PER_DAY = 1440
MINUTE_OF_DAY = np.arange(MINUTES_PER_DAY)
TWILIGHT_END_COS_ZENITH = np.cos(np.radians(93))


@dataclass(frozen=True)
class LocalDays:
    """Maps between a record's UTC grid and arrays shaped (days, 1440)."""

    record: StationRecord

    @property
    def utc_offset_hours(self) -> int:
        return round(self.record.longitude / 15)

    @property
    def _span(self) -> slice:
        first_midnight = -60 * self.utc_offset_hours % MINUTES_PER_DAY
        return slice(first_midnight, first_midnight + self.record.time_utc.size - MINUTES_PER_DAY)

    def fold(self, values: np.ndarray) -> np.ndarray:
        return values[self._span].reshape(-1, MINUTES_PER_DAY)

    def unfold(self, values: Floats) -> Floats:
        """Back to the UTC grid, from one value a minute or one a day."""
        grid = np.full(self.record.time_utc.size, np.nan)
        self.fold(grid)[:] = values.reshape(len(values), -1)
        return grid

    @cached_property
    def cos_zenith(self) -> Floats:
        return self.fold(self.record.cos_zenith)

    @cached_property
    def noon_cos_zenith(self) -> Floats:
        return self.cos_zenith.max(axis=1)

    @cached_property
    def is_dark(self) -> Mask:
        """The days of polar night that lack even twilight."""
        return self.noon_cos_zenith < TWILIGHT_END_COS_ZENITH

    @cached_property
    def sun_strength(self) -> Floats:
        """Each day's sunlight relative to that at 1 AU."""
        return self.fold(self.record.earth_sun_distance_au)[:, MINUTES_PER_DAY // 2] ** -2.0


def at_one_minute(record: StationRecord) -> StationRecord:
    """Fill the minutes inside longer rows by a line to the next row, so that every window and count is in minutes.

    The sun is filled in the same way, which keeps it in step with the fluxes.
    """
    step = record.step_minutes
    if step.max() <= 1:
        return record
    minute = np.arange(step.size)
    start = np.maximum.accumulate(np.where(step > 0, minute, 0))
    inside = np.flatnonzero((minute > start) & (minute < start + step[start]))
    row = start[inside]
    following = np.minimum(row + step[row], step.size - 1)
    following = np.where(step[following] > 0, following, row)
    weight = (inside - row) / step[row]

    def filled(values: Floats) -> Floats:
        values = values.copy()
        values[inside] = values[row] + weight * np.nan_to_num(values[following] - values[row])
        return values

    names = [field.name for field in fields(record) if field.name not in ("longitude", "time_utc", "step_minutes")]
    return StationRecord(
        record.longitude, record.time_utc, step_minutes=step, **{n: filled(getattr(record, n)) for n in names}
    )
