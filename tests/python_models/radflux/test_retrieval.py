"""The whole retrieval on records whose true sky is known."""

from dataclasses import replace

import numpy as np
import pytest

from skyhouse.python_models.radflux.options import RadfluxOptions
from skyhouse.python_models.radflux.outputs import OUTPUT_COLUMNS, HumiditySource
from skyhouse.python_models.radflux.retrieval import run_radflux
from tests.python_models.radflux.records import MEASURED, SHORTWAVE, averaged, hidden, ideal_record

DEFAULT, ORIGINAL = RadfluxOptions(), RadfluxOptions(method="original")
FRACTIONS = [name for name in OUTPUT_COLUMNS if name.startswith("cloud_fraction")]


def on_days(record, first, last):
    day = np.arange(record.time_utc.size) / 1440 - 1
    return (day >= first) & (day < last)


def only(values):
    """The one value that all the minutes share."""
    assert values.size
    assert values == pytest.approx(np.full(values.size, values[0]), rel=1e-3, nan_ok=True)
    return values[0]


@pytest.mark.parametrize(
    ("start", "latitude", "longitude", "scale", "options", "step"),
    [
        ("2020-06-01", 45, 0, 1100, ORIGINAL, 1),
        ("2020-11-01", -90, 0, 1400, ORIGINAL, 1),
        ("2020-11-01", -90, 0, 1400, DEFAULT, 1),
        ("2020-01-01", -75, 123, 1450, DEFAULT, 1),
        ("2020-04-01", 71, -157, 1200, DEFAULT, 1),
        ("2020-03-01", 0, 180, 1050, DEFAULT, 1),
        *(("2020-04-01", 79, 12, 1200, DEFAULT, step) for step in (1, 2, 3, 5)),
    ],
)
def test_the_clear_sky_is_recovered_under_overcast(start, latitude, longitude, scale, options, step):
    record = averaged(ideal_record(start, 25, latitude, longitude, lambda day: (day > 10) & (day < 14), scale), step)
    found = run_radflux(record, options)
    is_day = (record.cos_zenith > 0.21) & (record.step_minutes > 0)
    clear, overcast = is_day & on_days(record, 3, 9), is_day & on_days(record, 11, 13)
    mu = record.cos_zenith[overcast]
    assert found["swd_clear_w_m2"][overcast] == pytest.approx(scale * mu**1.15, rel=0.003)
    assert found["dif_clear_w_m2"][overcast] == pytest.approx(
        0.09 * scale * mu**0.55, rel=0.06 if options is ORIGINAL else 0.003
    )
    assert only(found["swu_clear_w_m2"][overcast] / found["swd_clear_w_m2"][overcast]) == pytest.approx(0.8, 1e-3)
    assert only(found["lwd_clear_w_m2"][overcast]) == pytest.approx(160.85, abs=0.05)
    assert found["cloud_optical_depth"][overcast] == pytest.approx((1.16 * mu**0.25 / 0.3 - 1) / 0.2 / 0.13, rel=0.01)
    for name in "cloud_fraction_sw", "cloud_fraction_lw", "cloud_fraction_apcada":
        assert found[name][clear].max() <= (1 / 8 if name.endswith("apcada") else 1e-9)
        assert only(found[name][overcast]) == pytest.approx(1)


def test_short_clear_spells_on_a_cloudy_coast_are_enough():
    record = ideal_record("2020-04-01", 90, 79, is_overcast=lambda day: (day % 20 < 10.4) | (day % 20 > 10.46))
    is_day = (record.cos_zenith > 0.21) & (record.step_minutes > 0)
    assert run_radflux(record, DEFAULT)["swd_clear_w_m2"][is_day] == pytest.approx(
        1100 * record.cos_zenith[is_day] ** 1.15, rel=0.003
    )


def test_a_fit_is_carried_no_further_than_the_context():
    record = ideal_record("2020-06-01", 12, 45, is_overcast=lambda day: day >= 2)
    found = run_radflux(record, RadfluxOptions(context_days=5))
    for name in "days_to_sw_fit", "days_to_lw_fit":
        np.testing.assert_array_equal(found[name][1440 + 720 :: 1440][:9], [0, 0, 1, 2, 3, 4, 5, np.nan, np.nan])
    for name in "swd_clear_w_m2", "lwd_clear_w_m2", "cloud_fraction_sw", "cloud_fraction_lw":
        assert found[name][on_days(record, 6.5, 6.6)].min() > 0
        assert np.isnan(found[name][on_days(record, 7, 12)]).all()


def test_the_original_stops_at_its_last_fit():
    record = ideal_record("2020-06-01", 5, 45, is_overcast=lambda day: day >= 3)
    cover = run_radflux(record, ORIGINAL)["cloud_fraction_lw"]
    assert only(cover[on_days(record, 0.1, 2.9)]) == 0
    assert np.isnan(cover[on_days(record, 3, 5)]).all()


def test_an_autumn_fit_does_not_cross_the_polar_night():
    record = ideal_record("2020-10-01", 150, 71, is_overcast=lambda day: day > 10)
    clear = run_radflux(record, RadfluxOptions(context_days=180))["swd_clear_w_m2"]
    assert clear[on_days(record, 20.5, 20.6)].min() > 0
    assert only(clear[on_days(record, 80, 82)]) == 0
    assert np.isnan(clear[on_days(record, 140, 150)]).all()


def test_a_frosted_pyrheliometer_does_not_reach_the_fit():
    record = ideal_record("2020-12-01", 9, -90, scale_w_m2=1400)
    is_frosted = on_days(record, 4, 5)
    found = run_radflux(replace(record, dni_w_m2=record.dni_w_m2 * np.where(is_frosted, 0.8, 1)), DEFAULT)
    assert found["swd_clear_w_m2"][is_frosted] == pytest.approx(record.swd_w_m2[is_frosted], rel=0.003)
    assert found["swd_best_w_m2"][is_frosted] == pytest.approx(record.swd_w_m2[is_frosted])
    assert np.isnan(found["cloud_fraction_sw"][is_frosted]).all()


def test_broken_cloud_over_a_stalled_tracker_is_not_overcast():
    record = ideal_record("2020-06-01", 9, 45, is_overcast=lambda day: (day > 4) & (day < 6) & (day % 0.1 < 0.05))
    is_stalled = on_days(record, 4, 5)
    record.dni_w_m2[is_stalled], record.dif_w_m2[is_stalled] = 0, record.swd_w_m2[is_stalled]
    cover = run_radflux(record, DEFAULT)["cloud_fraction_sw"]
    assert np.isnan(cover[is_stalled]).all()
    assert np.nanmean(cover[on_days(record, 5, 6)]) == pytest.approx(0.5, abs=0.1)


def test_short_humidity_gaps_are_carried_and_long_ones_are_marked():
    record = ideal_record("2020-06-01", 4, -80)
    is_between, is_gap = np.arange(record.time_utc.size) % 10 > 0, on_days(record, 2.001, 2.1)
    record = hidden(hidden(record, ["air_temperature_k"], is_between), ["relative_humidity_pct"], is_between | is_gap)
    found, day = run_radflux(record, DEFAULT), on_days(record, 0.5, 1.5)
    assert only(found["humidity_source"][day & ~is_between]) == HumiditySource.MEASURED
    assert only(found["humidity_source"][day & is_between]) == HumiditySource.CARRIED
    assert only(found["humidity_source"][is_gap]) == HumiditySource.FALLBACK
    assert only(found["cloud_fraction_lw"][day | is_gap]) == 0

    cover = run_radflux(record, RadfluxOptions(humidity_fallback=False))["cloud_fraction_lw"]
    assert only(cover[day]) == 0
    assert np.isnan(cover[is_gap]).all()


WEEK = ideal_record("2020-06-01", 7, 45, is_overcast=lambda day: day % 2 > 1)


@pytest.mark.parametrize(
    ("record", "has_sw", "has_lw"),
    [
        pytest.param(hidden(WEEK, MEASURED), False, False, id="nothing"),
        pytest.param(hidden(WEEK, MEASURED, ~on_days(WEEK, 0.5, 0.5125)), False, False, id="18 minutes"),
        pytest.param(hidden(WEEK, MEASURED, np.arange(WEEK.time_utc.size) % 60 > 0), False, False, id="hourly"),
        pytest.param(ideal_record("2020-06-01", 7, 45, is_overcast=lambda day: day > -2), False, False, id="overcast"),
        pytest.param(ideal_record("2020-06-01", 1, 45), True, True, id="one clear day"),
        pytest.param(hidden(WEEK, SHORTWAVE), False, True, id="no shortwave"),
        pytest.param(hidden(WEEK, ["dif_w_m2", "dni_w_m2"]), False, True, id="global only"),
        pytest.param(hidden(WEEK, ["dif_w_m2"]), True, True, id="no diffuse"),
        pytest.param(hidden(WEEK, ["swd_w_m2"]), True, True, id="no global"),
        pytest.param(hidden(WEEK, ["air_temperature_k"]), True, False, id="no temperature"),
        pytest.param(hidden(WEEK, ["relative_humidity_pct"]), True, True, id="no humidity"),
    ],
)
def test_poor_records_get_only_the_estimates_they_support(record, has_sw, has_lw):
    found = run_radflux(record, DEFAULT)
    assert [np.isfinite(found[f"cloud_fraction_{band}"]).any() for band in ("sw", "lw")] == [has_sw, has_lw]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(40))
def test_damaged_records_give_values_in_range(seed):
    random = np.random.default_rng(seed)
    place = random.uniform(-90, 90), random.uniform(-180, 180)
    record = ideal_record(f"2020-{random.integers(1, 13):02}-01", int(random.integers(1, 6)), *place)
    damaged = {}
    for name in MEASURED:
        values = getattr(record, name).copy()
        for start in random.integers(values.size, size=random.integers(4)):
            span = slice(start, start + random.integers(3000))
            values[span] = values[span] * random.choice([np.nan, 0, 0.5, 1, 1.2]) + random.choice([0, 0, -3, 40])
        damaged[name] = values.round(random.integers(3))
    record = averaged(replace(record, **damaged), random.choice([1, 1, 5]))
    for options in DEFAULT, ORIGINAL:
        found = run_radflux(record, options)
        assert not any(np.isinf(values).any() for values in found.values())
        assert not any(((found[name] < 0) | (found[name] > 1)).any() for name in FRACTIONS)
        assert not any((found[name] < 0).any() for name in found if name.endswith("_clear_w_m2"))
