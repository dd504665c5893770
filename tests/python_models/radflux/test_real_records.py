"""The figures of docs/radflux.md, from real files through the warehouse. Run with -s to print them."""

from dataclasses import replace
from functools import cache

import duckdb
import numpy as np
import pandas as pd
import pytest

from skyhouse.python_models.radflux.options import Departure, RadfluxOptions
from skyhouse.python_models.radflux.outputs import ClearFlag, HumiditySource
from skyhouse.python_models.radflux.retrieval import run_radflux
from skyhouse.python_models.radflux.tables import on_grid
from tests.homes import build
from tests.python_models.radflux.records import SHORTWAVE, averaged, cut, hidden, label_agreement, rms

pytestmark = pytest.mark.slow

DEFAULT = RadfluxOptions()
YEARS = {"SPO": 2021, "ABS": 2023, "PAY": 2016}


@pytest.fixture(scope="module")
def warehouses(real_data, tmp_path_factory):
    folders = [real_data / "radiation" / name for name in ("noaa_gml_daily", "bsrn_archive", "pangaea_tab")]
    select = "+sky_minutes +radflux_days +int_radflux_notices"
    return {
        method: build(tmp_path_factory.mktemp(method), *folders, select=select, settings=f'radflux.method = "{method}"')
        for method in ("skyhouse", "original")
    }


@pytest.fixture(scope="module")
def record_of(warehouses):
    @cache
    def record(station):
        with duckdb.connect(warehouses["skyhouse"].home.database, read_only=True) as connection:
            minutes, sun, years = (
                connection.sql(
                    f"from intermediate.{table} where station_code = ? and {year} = ? order by all",
                    params=[station, YEARS[station]],
                ).to_arrow_table()
                for table, year in (
                    ("int_screened_minutes", "year(time_utc)"),
                    ("int_sun_grid", "year"),
                    ("int_station_years", "year"),
                )
            )
        return on_grid(minutes, sun, years["longitude"][0].as_py())

    return record


def report(title, **figures):
    print(f"\n{title}:", ", ".join(f"{name} {value:.3f}" for name, value in figures.items()))


def held_out_error_w_m2(record, options, folds=5):
    """RMS error of clear-sky SWD on the default's clear minutes, with each day's shortwave hidden from its own fit."""
    truth = run_radflux(record, DEFAULT)
    fold = (np.arange(record.time_utc.size) + round(record.longitude / 15) * 60) // 1440 % folds
    errors = [
        (run_radflux(hidden(record, SHORTWAVE, fold == k), options)["swd_clear_w_m2"] - truth["swd_best_w_m2"])[
            (fold == k) & (truth["clear_flag"] == ClearFlag.SHORTWAVE_CLEAR)
        ]
        for k in range(folds)
    ]
    return np.sqrt(np.mean(np.concatenate(errors) ** 2))


@pytest.mark.parametrize("station", YEARS)
@pytest.mark.parametrize(("method", "least_sw", "least_lw"), [("original", 0.97, 0.92), ("skyhouse", 0.92, 0.85)])
def test_agreement_with_the_original_program(warehouses, real_data, station, method, least_sw, least_lw):
    reference = pd.read_parquet(real_data / "radflux_reference" / f"{station.lower()}.parquet")
    ours = warehouses[method].frame("from marts.sky_minutes where station_code = ?", station)
    both = reference.merge(ours, on="time_utc", suffixes=("_reference", ""))
    sw, lw, swd, lwd = (
        (both[name].to_numpy(float), both[f"{name}_reference"].to_numpy(float))
        for name in ("cloud_fraction_sw", "cloud_fraction_lw", "swd_clear_w_m2", "lwd_clear_w_m2")
    )
    errors = {"swd_rms": rms(np.subtract(*swd)), "lwd_rms": rms(np.subtract(*lwd))}
    report(f"{station} {method}", sw_labels=label_agreement(*sw), lw_labels=label_agreement(*lw), **errors)
    assert label_agreement(*sw) >= least_sw
    assert label_agreement(*lw) >= least_lw
    assert all(np.isfinite(found[np.isfinite(expected)]).mean() > 0.97 for found, expected in (sw, lw))
    assert method == "skyhouse" or max(errors.values()) < 4


def test_south_pole_is_labelled_through_the_winter(warehouses):
    query = """select count(sky_condition) / count(*) from marts.sky_minutes
        where station_code = 'SPO' and year = 2021 and lwd_w_m2 + air_temperature_k is not null"""
    shares = {method: warehouse.value(query) for method, warehouse in warehouses.items()}
    report("SPO labelled", **shares)
    assert shares["skyhouse"] >= 0.97 > shares["original"]


def test_a_month_without_humidity_stands_on_its_own_fits(warehouses):
    query = """select distinct humidity_source, days_to_lw_fit < 10, days_to_sw_fit from marts.sky_minutes
        where station_code = 'SPO' and year = 2017 and sky_condition is not null"""
    assert warehouses["skyhouse"].rows(query) == [("fallback", True, None)]
    assert warehouses["original"].rows(query) == []


def test_five_minute_humidity_at_de_aar_is_carried(warehouses):
    query = "select avg((humidity_source = 'carried')::int) from marts.sky_minutes where station_code = 'DAA'"
    assert warehouses["skyhouse"].value(query) == pytest.approx(0.8, abs=0.01)


def test_notices_say_why_an_estimate_is_missing(warehouses):
    query = "select string_agg(message) from intermediate.int_radflux_notices where site_code = ?"
    default, original = warehouses["skyhouse"], warehouses["original"]
    assert "100% of the minutes of 2021: there is too little data" in default.value(query, "BAR")
    assert "100% of the minutes of 2017: the sun is never" in default.value(query, "SPO")
    assert "assumes a typical humidity" in default.value(query, "SPO")
    assert "humidity is missing, and the settings allow no fallback" in original.value(query, "SPO")
    assert default.value(query, "ABS") is default.value(query, "SLV") is None


def test_daily_coefficients_reproduce_the_minutes(warehouses):
    largest_error = warehouses["skyhouse"].value("""
        select max(abs(sum_scale_w_m2 * cos(radians(solar_zenith_deg)) ** sum_exponent - swd_clear_w_m2))
        from marts.sky_minutes join marts.radflux_days using (station_code)
        where local_date = (time_utc + to_hours(utc_offset_hours))::date and solar_zenith_deg < 88""")
    assert largest_error < 0.2


def test_clear_sky_swd_at_south_pole_on_days_left_out(record_of):
    error = held_out_error_w_m2(record_of("SPO"), DEFAULT)
    without = {
        departure.name: held_out_error_w_m2(record_of("SPO"), RadfluxOptions(without=departure))
        for departure in (Departure.DAILY_LEVEL, Departure.CLOSURE)
    }
    report("SPO held-out SWD, and without", default=error, **without)
    assert error < min(6, *without.values())


def test_the_wide_first_pass_finds_the_clear_skies_of_the_plateau(record_of):
    default, without = (
        np.sum(run_radflux(record_of("SPO"), options)["clear_flag"] == ClearFlag.SHORTWAVE_CLEAR)
        for options in (DEFAULT, RadfluxOptions(without=Departure.WIDE_FIRST_PASS))
    )
    report("SPO clear minutes", default=default, without=without)
    assert default > 60_000 > without  # the original program finds 60,263


def test_the_rounding_floor_keeps_the_clear_minutes_of_whole_number_files(record_of):
    exact = record_of("SPO")
    rounded = replace(exact, **{name: getattr(exact, name).round() for name in SHORTWAVE})
    unrounded, kept, without = (
        np.sum(run_radflux(record, options)["clear_flag"] == ClearFlag.SHORTWAVE_CLEAR)
        for record, options in (
            (exact, DEFAULT),
            (rounded, DEFAULT),
            (rounded, RadfluxOptions(without=Departure.ROUNDING_FLOOR)),
        )
    )
    report("SPO clear minutes that survive rounding", default=kept / unrounded, without=without / unrounded)
    assert kept > 0.95 * unrounded > without


def test_a_stalled_tracker_costs_labels_and_gives_few_wrong_ones(record_of):
    record = record_of("ABS")
    is_stalled = record.time_utc.astype("datetime64[M]") == np.datetime64("2023-03")
    dni, dif = np.where(is_stalled, 0, record.dni_w_m2), np.where(is_stalled, record.swd_w_m2, record.dif_w_m2)
    stalled = replace(record, dni_w_m2=dni, dif_w_m2=dif)
    truth = run_radflux(record, DEFAULT)["cloud_fraction_sw"][is_stalled]
    default, without = (
        (1 - label_agreement(found, truth)) * np.isfinite(found + truth).sum() / np.isfinite(truth).sum()
        for options in (DEFAULT, RadfluxOptions(without=Departure.STALLED_TRACKER))
        for found in [run_radflux(stalled, options)["cloud_fraction_sw"][is_stalled]]
    )
    report("ABS wrong labels with the tracker stalled", default=default, without=without)
    assert default < without / 2


@pytest.mark.parametrize("station", ["SPO", "ABS"])
def test_site_limits_bring_longwave_closer_to_shortwave(record_of, station):
    default, without = (
        np.nanmean(np.abs(found["cloud_fraction_sw"] - found["cloud_fraction_lw"]))
        for options in (DEFAULT, RadfluxOptions(without=Departure.SITE_LIMITS))
        for found in [run_radflux(record_of(station), options)]
    )
    report(f"{station} mean difference of the two fractions", default=default, without=without)
    assert default < without


@pytest.mark.parametrize(
    ("station", "departure"), [("SPO", Departure.POLAR_NIGHT), ("PAY", Departure.FIXED_HUMIDITY_TERM)]
)
def test_longwave_departures_fit_clear_nights_better(record_of, station, departure):
    record = record_of(station)
    runs = [run_radflux(record, options) for options in (DEFAULT, RadfluxOptions(without=departure))]
    is_clear = np.isin(runs[0]["clear_flag"], (ClearFlag.LONGWAVE_CLEAR, ClearFlag.STEADY_AND_COLD))
    is_judged = is_clear & (record.cos_zenith < 0)
    default, without = (rms((run["lwd_clear_unclamped_w_m2"] - record.lwd_w_m2)[is_judged]) for run in runs)
    report(f"{station} LWD on clear nights, {departure.name}", default=default, without=without)
    assert default < without


@pytest.mark.parametrize(("station", "below_k"), [("SPO", 223), ("SPO", 350), ("ABS", 350)])
def test_cost_of_the_humidity_fallback(record_of, station, below_k):
    record = record_of(station)
    is_hidden = record.air_temperature_k < below_k
    measured = run_radflux(record, DEFAULT)
    assumed = run_radflux(hidden(record, ["relative_humidity_pct"], is_hidden), DEFAULT)
    judged = (measured["humidity_source"] == HumiditySource.MEASURED) & (
        assumed["humidity_source"] == HumiditySource.FALLBACK
    )
    covers, fluxes = (
        (assumed[name][judged], measured[name][judged]) for name in ("cloud_fraction_lw", "lwd_clear_w_m2")
    )
    agreement, bias = label_agreement(*covers), np.nanmean(np.subtract(*covers))
    report(
        f"{station} humidity hidden below {below_k} K", labels=agreement, bias=bias, lwd_rms=rms(np.subtract(*fluxes))
    )
    assert agreement > 0.9
    assert abs(bias) < 0.03


@pytest.mark.parametrize("station", ["SPO", "ABS"])
@pytest.mark.parametrize("step", [2, 3, 5])
def test_longer_steps_give_the_same_sky(record_of, station, step):
    fine, coarse = (run_radflux(record, DEFAULT) for record in (record_of(station), averaged(record_of(station), step)))
    for name in "cloud_fraction_sw", "cloud_fraction_lw":
        covers = coarse[name][::step], fine[name].reshape(-1, step).mean(axis=1)
        agreement, bias = label_agreement(*covers), np.nanmean(np.subtract(*covers))
        report(f"{station} {step} minutes {name}", labels=agreement, bias=bias)
        assert agreement > 0.9
        assert abs(bias) < 0.03


@pytest.mark.parametrize("station", ["SPO", "ABS"])
def test_single_months_give_the_same_sky_as_the_year(record_of, station):
    record = record_of(station)
    year = run_radflux(record, DEFAULT)
    months = {name: np.full(record.time_utc.size, np.nan) for name in ("cloud_fraction_sw", "cloud_fraction_lw")}
    month_of = record.time_utc.astype("datetime64[M]")
    for month in np.unique(month_of[1440:-1440]):
        start, stop = np.flatnonzero(month_of == month)[[0, -1]] + (0, 1)
        alone = run_radflux(cut(record, start, stop), DEFAULT)
        for name, values in months.items():
            values[start:stop] = alone[name][1440:-1440]
    for name, values in months.items():
        agreement, coverage = label_agreement(values, year[name]), np.isfinite(values[np.isfinite(year[name])]).mean()
        report(f"{station} single months {name}", labels=agreement, coverage=coverage)
        assert agreement > 0.95
        assert coverage > 0.9
