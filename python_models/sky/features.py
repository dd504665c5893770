"""The inputs of the `skyhouse` classifier, made only from what can be measured in the dark.

Nothing here knows the shortwave, the sun or the hour. Nearly every feature is a departure from the station's recent
state, so a polar night colder than any labelled day still looks familiar. Windows are centred.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.ndimage import minimum_filter1d

from skyhouse.python_models.arrays import Floats, Ints, Times
from skyhouse.python_models.radflux.longwave import black_body_w_m2, brightness_temperature_k
from skyhouse.python_models.radflux.screen_air import vapour_pressure_hpa
from skyhouse.python_models.radflux.windows import window_mean, window_mean_and_sd

# Labels are smoothed over 11 minutes, so features are needed only this often.
STEP_MINUTES = 5
HOUR, DAY, FORTNIGHT = 60, 1440, 20160
# Features with this prefix depend on the instruments or the climate, and stay out of models meant for other sites.
SITE_BOUND = "site_"
# The group of features that every model keeps.
LEVEL = "level"

Named = Iterator[tuple[str, Floats]]


@dataclass(frozen=True)
class DarkMeasurements:
    """A station's minutes in time order. LWD and temperature are always present; the others may be NaN."""

    time_utc: Times
    lwd_w_m2: Floats
    lwu_w_m2: Floats
    air_temperature_k: Floats
    relative_humidity_pct: Floats
    pressure_hpa: Floats


@dataclass(frozen=True)
class Features:
    """Each column has one value for each five-minute step that has data."""

    columns: dict[str, NDArray[np.float32]]
    groups: dict[str, tuple[str, ...]]
    step_of_minute: Ints

    def select(self, names: Iterable[str], steps: Ints) -> Floats:
        return np.column_stack([self.columns[name][steps] for name in names])


def dark_features(measured: DarkMeasurements) -> Features:
    place = _places_on_grid(measured.time_utc)
    steps, step_of_minute = np.unique(place // STEP_MINUTES, return_inverse=True)
    columns: dict[str, NDArray[np.float32]] = {}
    groups = {}
    for group, named in _on_grid(measured, place).items():
        members = {name: values[steps].astype(np.float32) for name, values in named}
        columns |= members
        groups[group] = tuple(members)
    return Features(columns, groups, step_of_minute)


def _places_on_grid(time_utc: Times) -> Ints:
    """Minutes from the first midnight, with gaps that no window can bridge cut short by whole days."""
    minutes = time_utc.astype("datetime64[m]").astype(np.int64)
    idle_days = np.maximum(np.diff(minutes, prepend=minutes[0]) - 2 * FORTNIGHT, 0) // DAY
    return minutes - (minutes[0] // DAY + np.cumsum(idle_days)) * DAY


def _on_grid(measured: DarkMeasurements, place: Ints) -> dict[str, Named]:
    n_steps = place[-1] // STEP_MINUTES + 1

    def by_minute(values: Floats) -> Floats:
        """With short gaps bridged, which also serves stations that record every few minutes."""
        grid = np.full(n_steps * STEP_MINUTES, np.nan)
        grid[place] = values
        short = np.flatnonzero((np.diff(place) > 1) & (np.diff(place) <= 15))
        for offset in range(1, 15):
            short = short[place[short] + offset < place[short + 1]]
            share = offset / (place[short + 1] - place[short])
            grid[place[short] + offset] = values[short] + share * (values[short + 1] - values[short])
        return grid

    lwd = by_minute(measured.lwd_w_m2)
    lwd_by_step = _by_step(lwd)
    temperature = _by_step(by_minute(measured.air_temperature_k))
    humidity = _by_step(by_minute(measured.relative_humidity_pct))
    clear, span = _clear_sky_and_span(temperature, humidity)
    steadiness = 1 / (1 + (_by_step(window_mean_and_sd(lwd, 31)[1]) / 0.7) ** 4)
    cloudiness = _without_daily_cycle((lwd_by_step - clear) / span, temperature, steadiness)
    floor = _quantile(_mean(cloudiness, 10), FORTNIGHT, 0.05)

    log_cloud_effect = np.log(span * (np.maximum(cloudiness - floor, 0) + 0.1))
    ripples = dict(_ripples(lwd))
    pressure = _by_step(by_minute(measured.pressure_hpa))
    # Only a surface colder than the air counts: a warmer one betrays sunshine, which the night cannot offer.
    inversion = np.maximum(temperature - brightness_temperature_k(_by_step(by_minute(measured.lwu_w_m2))), 0)
    weather = {"inversion": inversion, "humidity": humidity, "temperature": temperature, "pressure": pressure}
    # From the least to the most direct evidence of cloud, which is the order in which groups are tried for dropping.
    return {
        "pressure tendency": _tendencies(pressure),
        "weather": ((f"site_{name}_anomaly", _anomaly(values)) for name, values in weather.items()),
        "emissivity": _emissivities(lwd_by_step, temperature),
        "swings": _swings(lwd_by_step),
        "ripple against the cloud": (
            (f"{name}_to_cloud", size - log_cloud_effect)
            for name, size in ripples.items()
            if name.startswith(("ripple_9min", "ripple_27min"))
        ),
        "ripple against the noise": (
            (f"{name}_to_noise", size - _quantile(size, FORTNIGHT, 0.1)) for name, size in ripples.items()
        ),
        "ripple": ((f"site_{name}", size) for name, size in ripples.items()),
        "spread": _spreads(lwd),
        "spread on either side": _side_spreads(lwd),
        LEVEL: _levels(cloudiness, floor, steadiness),
    }


def _anomaly(by_step: Floats) -> Floats:
    """The day's mean against its fortnight, and 0 where the sensor is missing.

    A daily cycle learnt by day would mislead at night, hence the mean. Winter swings are wider than summer's, hence
    the division by the fortnight's spread, which is kept off zero for a stuck sensor.
    """
    daily = _mean(by_step, DAY)
    mean, sd = window_mean_and_sd(daily, _width(FORTNIGHT))
    return np.nan_to_num((daily - mean) / (sd + 0.1))


def _clear_sky_and_span(temperature_k: Floats, humidity_pct: Floats) -> tuple[Floats, Floats]:
    """A rough clear-sky LWD after Prata (1996), doi:10.1002/qj.49712253306, and what a black cloud would add to it."""
    # The radiating air follows the screen's daily cycle only in part. Undamped, every dusk looks like cloud.
    aloft_k = (_mean(temperature_k, 20) + _mean(temperature_k, DAY)) / 2
    known = np.flatnonzero(~np.isnan(humidity_pct))
    # A wrong constant only shifts the estimate, and the running floors take shifts out.
    humidity_pct = np.interp(np.arange(len(humidity_pct)), known, humidity_pct[known]) if len(known) else np.array(70.0)
    water_cm = 46.5 * _mean(vapour_pressure_hpa(temperature_k, np.maximum(humidity_pct, 0)), HOUR) / temperature_k
    span = (1 + water_cm) * np.exp(-np.sqrt(1.2 + 3 * water_cm)) * black_body_w_m2(aloft_k)
    return black_body_w_m2(aloft_k) - span, span


def _without_daily_cycle(cloudiness: Floats, temperature_k: Floats, steadiness: Floats) -> Floats:
    """Take out what follows the day's warming on the clearest days nearby: that is the reference's error, not cloud.

    Clear-sky LWD follows the screen temperature almost fully over a desert, and hardly at all under an inversion.
    """
    daily = _mean(cloudiness, DAY)
    warming_k = _mean(temperature_k, 20) - _mean(temperature_k, DAY)
    weight = np.exp(-(daily - _lowest(daily, FORTNIGHT)) / 0.1) * (steadiness + 0.1)
    covariance = _mean(weight * warming_k * (cloudiness - daily), 2 * FORTNIGHT)
    # The added constant leaves the reference alone where clear days are too few to judge it.
    return cloudiness - warming_k * covariance / (_mean(weight * warming_k**2, 2 * FORTNIGHT) + 0.02)


def _levels(cloudiness: Floats, floor: Floats, steadiness: Floats) -> Named:
    """Where this step lies between the clearest and the cloudiest sky nearby."""
    smooth, excess = _mean(cloudiness, 10), cloudiness - floor
    ceiling = _quantile(smooth, FORTNIGHT, 0.95)
    yield "cloudiness", cloudiness
    yield "above_floor_14d", excess
    yield "below_ceiling_14d", ceiling - cloudiness
    yield "share_of_range_14d", excess / np.maximum(ceiling - floor, 0.3)
    for minutes in (180, 720, DAY, 3 * DAY):
        yield f"above_lowest_{minutes}min", cloudiness - _lowest(smooth, minutes)
    for minutes in (180, DAY):
        yield f"below_highest_{minutes}min", -_lowest(-smooth, minutes) - cloudiness
    for minutes in (20, HOUR, 180):
        before, after = _either_side(_mean(excess, minutes), minutes // 2)
        yield f"above_floor_past_{minutes}min", before
        yield f"above_floor_next_{minutes}min", after
    # Low and steady LWD is probably clear sky, which gives a closer reference than the floor where there is some.
    clearness = np.exp(-np.maximum(smooth - floor, 0) / 0.1) * steadiness
    for minutes in (360, DAY, 4 * DAY):
        weighted, weight = (_mean(_mean(values, minutes), minutes) for values in (clearness * smooth, clearness))
        yield f"above_steady_{minutes}min", cloudiness - (weighted + 1e-3 * floor) / (weight + 1e-3)


def _swings(lwd_w_m2: Floats) -> Named:
    for minutes in (30, 90, 270, 720, DAY, 3 * DAY):
        yield f"site_lwd_above_lowest_{minutes}min_w_m2", lwd_w_m2 - _lowest(lwd_w_m2, minutes)
        if minutes < DAY:
            yield f"site_lwd_below_highest_{minutes}min_w_m2", -_lowest(-lwd_w_m2, minutes) - lwd_w_m2


def _emissivities(lwd_w_m2: Floats, temperature_k: Floats) -> Named:
    """LWD against the air at screen level, with no model of the clear sky."""
    yield "site_sky_coldness_k", temperature_k - brightness_temperature_k(lwd_w_m2)
    emissivity = lwd_w_m2 / black_body_w_m2(_mean(temperature_k, 20))
    yield "site_emissivity", emissivity
    yield "site_emissivity_below_ceiling_14d", -_quantile(-emissivity, FORTNIGHT, 0.05) - emissivity
    smooth = _mean(emissivity, 10)
    for minutes in (360, DAY, 7 * DAY):
        yield f"site_emissivity_above_lowest_{minutes}min", emissivity - _lowest(smooth, minutes)


def _tendencies(pressure_hpa: Floats) -> Named:
    """0 where the sensor is missing."""
    hourly_hpa = _mean(pressure_hpa, HOUR)
    for minutes in (360, DAY):
        before, after = _either_side(hourly_hpa, minutes // 2)
        yield f"site_pressure_change_{minutes}min_hpa", np.nan_to_num(after - before)


def _spreads(lwd_by_minute: Floats) -> Named:
    """How much LWD varies around this step. Broken cloud flickers; clear and overcast skies do not."""
    for minutes in (5, 11, 21, 61, 181, 541):
        yield f"site_log_sd_{minutes}min", _log_sd(lwd_by_minute, minutes)


def _side_spreads(lwd_by_minute: Floats) -> Named:
    """A centred window cannot tell a calm sky next to a cloud's edge from a broken one. These can."""
    for minutes in (15, 45, 135):
        before, after = _either_side(_log_sd(lwd_by_minute, minutes), minutes // 2 + STEP_MINUTES)
        yield f"site_log_sd_calmer_side_{minutes}min", np.minimum(before, after)
        yield f"site_log_sd_rougher_side_{minutes}min", np.maximum(before, after)
    brief = _log_sd(lwd_by_minute, 11)
    for minutes in (30, 90, 270):
        yield f"site_usual_log_sd_{minutes}min", _mean(brief, minutes)


def _ripples(lwd_by_minute: Floats) -> Named:
    """How much LWD varies at each time scale alone, in logarithms."""
    finer = lwd_by_minute
    for scale in (3, 9, 27, 81):
        coarser = window_mean(window_mean(lwd_by_minute, scale), scale)
        ripple, finer = _by_step(np.abs(finer - coarser)), coarser
        for minutes in (15, 45, 135, 405):
            if minutes > scale:
                yield f"ripple_{scale}min_over_{minutes}min", np.log(_mean(_mean(ripple, minutes), minutes // 2) + 0.02)


def _log_sd(by_minute: Floats, minutes: int) -> Floats:
    return np.log(_by_step(window_mean_and_sd(by_minute, minutes)[1]) + 0.1)


def _either_side(by_step: Floats, minutes: int) -> tuple[Floats, Floats]:
    """The values so many minutes before and after each step. Where one is missing, the step's own stands in."""
    series, steps = pd.Series(by_step), minutes // STEP_MINUTES
    return series.shift(steps).fillna(series).to_numpy(), series.shift(-steps).fillna(series).to_numpy()


def _by_step(by_minute: Floats) -> Floats:
    blocks = by_minute.reshape(-1, STEP_MINUTES).T
    count = sum(~np.isnan(block) for block in blocks)
    return sum(np.nan_to_num(block) for block in blocks) / np.where(count, count, np.nan)


def _width(minutes: int) -> int:
    return minutes // STEP_MINUTES | 1


def _mean(by_step: Floats, minutes: int) -> Floats:
    return window_mean(by_step, _width(minutes))


def _lowest(by_step: Floats, minutes: int) -> Floats:
    return minimum_filter1d(np.where(np.isnan(by_step), np.inf, by_step), _width(minutes), mode="nearest")


def _quantile(by_step: Floats, minutes: int, share: float) -> Floats:
    """Taken from the lowest value in each half hour, which is plenty for windows of days."""
    stride = 30 // STEP_MINUTES
    sparse = pd.Series(np.fmin.reduceat(by_step, np.arange(0, len(by_step), stride)))
    quantile = sparse.rolling(minutes // 30 | 1, center=True, min_periods=1).quantile(share)
    return np.repeat(quantile.to_numpy(), stride)[: len(by_step)]
