"""The summaries against pandas and NumPy on the same minutes."""

import shutil

import numpy as np
import pytest

from skyhouse.warehouse.sample.radiation import write_radiation
from tests.homes import build, load

MODELS = "+climate_trends +label_availability +cloud_fraction_histograms +sky_condition_shares"
PLANTED_GAPS = """
    delete from raw.radiation_minutes
    where station_code = 'XML' and (
        (time_utc::date = '2018-06-10' and hour(time_utc) between 9 and 13)
        or (date_trunc('month', time_utc) = '2018-07-01' and day(time_utc) % 5 < 2 and hour(time_utc) between 6 and 17)
        or (time_utc >= '2018-09-05 10:00' and time_utc < '2018-09-05 10:20')
        or (time_utc >= '2019-06-01' and time_utc < '2019-07-01')
    );
    update raw.radiation_minutes set swu_w_m2 = null where station_code = 'XSP' and month(time_utc) = 5;
"""


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    files, home = tmp_path_factory.mktemp("files"), tmp_path_factory.mktemp("home")
    write_radiation(files, "XML", "2018-01-01", "2019-12-31", step_minutes=5, gaps=False)
    write_radiation(files, "XSP", "2019-02-01", "2019-05-31", gaps=False)
    load(home, files).execute(PLANTED_GAPS)
    return build(home, select=MODELS)


def minutes_of(warehouse, station):
    return warehouse.frame("from marts.sky_minutes where station_code = ? order by time_utc", station).set_index(
        "time_utc"
    )


def means_of(warehouse, station, period, quantity):
    query = "from marts.climate_means where station_code = ? and period = ? and quantity = ? order by start_utc"
    return warehouse.frame(query, station, period, quantity).set_index("start_utc")


@pytest.mark.parametrize(("period", "frequency"), [("hour", "h"), ("day", "D"), ("month", "MS")])
def test_means_of_complete_periods_are_plain_means(warehouse, period, frequency):
    minutes = minutes_of(warehouse, "XML").loc["2019-01":"2019-05"]
    net_sw = (minutes.swd_best_w_m2 - minutes.swu_w_m2).mask(minutes.swd_best_w_m2 == 0, 0)
    expected = {
        "cloud_fraction_lw": minutes.cloud_fraction_lw,
        "cloud_effect_sw_w_m2": minutes.swd_best_w_m2 - minutes.swd_clear_w_m2,
        "net_radiation_w_m2": net_sw + minutes.lwd_w_m2 - minutes.lwu_w_m2,
    }
    for quantity, values in expected.items():
        means = means_of(warehouse, "XML", period, quantity).loc["2019-01":"2019-05"]
        complete = means[means.coverage == 1]
        assert len(complete) > 0.5 * len(means)
        np.testing.assert_allclose(complete["mean"], values.resample(frequency).mean()[complete.index], atol=1e-3)


def test_an_hour_below_the_stated_coverage_has_no_mean(warehouse):
    hour = means_of(warehouse, "XML", "hour", "lwd_w_m2").loc["2018-09-05 10:00"]
    assert (hour.coverage, hour.n_minutes) == (pytest.approx(2 / 3), 40)
    assert np.isnan(hour["mean"])


def test_a_day_without_its_noon_has_a_cloud_fraction_but_no_mean_flux(warehouse):
    swd = means_of(warehouse, "XML", "day", "swd_w_m2").loc["2018-06-10"]
    assert swd.coverage == pytest.approx(19 / 24)
    assert np.isnan(swd["mean"])
    assert 0 <= means_of(warehouse, "XML", "day", "cloud_fraction_lw").loc["2018-06-10", "mean"] <= 1


def test_daytime_gaps_do_not_darken_a_month(warehouse):
    swd = minutes_of(warehouse, "XML").loc["2018-07"].swd_best_w_m2
    mean = means_of(warehouse, "XML", "month", "swd_w_m2").loc["2018-07-01", "mean"]
    assert mean == pytest.approx(swd.groupby(swd.index.hour).mean().mean(), abs=0.01)
    assert mean > 1.15 * swd.mean()


def test_a_year_needs_all_its_months(warehouse):
    years = means_of(warehouse, "XML", "year", "lwd_w_m2")
    assert years["mean"].iloc[0] == pytest.approx(minutes_of(warehouse, "XML").loc["2018"].lwd_w_m2.mean(), abs=2)
    assert years.coverage.iloc[1] == pytest.approx(335 / 365)
    assert np.isnan(years["mean"].iloc[1])


def test_shortwave_coverage_counts_only_the_sunlit_time(warehouse):
    assert means_of(warehouse, "XML", "month", "cloud_fraction_sw").loc["2019-01-01", "coverage"] > 0.8
    assert means_of(warehouse, "XML", "day", "cloud_fraction_sw").loc["2018-06-10", "coverage"] < 8.5 / 13
    polar_night = means_of(warehouse, "XSP", "month", "cloud_fraction_sw").loc["2019-05-01"]
    assert polar_night[["mean", "coverage"]].isna().all()


def test_net_radiation_in_the_polar_night_needs_no_upward_shortwave(warehouse):
    may = minutes_of(warehouse, "XSP").loc["2019-05"]
    mean = means_of(warehouse, "XSP", "month", "net_radiation_w_m2").loc["2019-05-01", "mean"]
    assert mean == pytest.approx((may.lwd_w_m2 - may.lwu_w_m2).mean(), abs=0.01)


def test_cloud_warms_the_snow_on_balance_though_it_dims_the_sun(warehouse):
    def february(quantity):
        return means_of(warehouse, "XSP", "month", f"cloud_effect_{quantity}_w_m2").loc["2019-02-01", "mean"]

    assert february("sw") < 0 < february("net") < february("lw")


@pytest.mark.parametrize(("station", "step"), [("XML", 5), ("XSP", 1)])
def test_histograms_shares_and_availability_count_the_minutes(warehouse, station, step):
    minutes = minutes_of(warehouse, station)
    samples = {
        "sw": minutes.cloud_fraction_sw,
        "lw": minutes.cloud_fraction_lw,
        "lw_daylight": minutes.cloud_fraction_lw[minutes.solar_zenith_deg < 80],
        "combined": minutes.cloud_fraction_sw.fillna(minutes.cloud_fraction_lw),
    }
    for sample, fractions in samples.items():
        thousandths = (1000 * fractions.dropna()).round()
        where = "where station_code = ? and sample = ?"
        bins = warehouse.frame(f"from marts.cloud_fraction_histograms {where} order by bin_low", station, sample)
        assert bins.n_minutes.tolist() == (step * np.histogram(thousandths, range(0, 1001, 100))[0]).tolist()
        shares = warehouse.frame(f"from marts.sky_condition_shares {where} order by sky_condition", station, sample)
        expected = [(thousandths < 100).mean(), thousandths.between(100, 900).mean(), (thousandths > 900).mean()]
        assert shares.share.tolist() == pytest.approx(expected)

    row = warehouse.frame("from marts.label_availability where station_code = ?", station).iloc[0]
    by_lw = minutes[minutes.label_source == "lw"]
    assert (row.n_minutes, row.n_labelled_lw) == (step * len(minutes), step * len(by_lw))
    assert row.n_labelled_without_humidity == step * (by_lw.humidity_source == "fallback").sum()
    assert row.labelled_pct == pytest.approx(100 * minutes.sky_condition.notna().mean())


@pytest.mark.slow
def test_changed_settings_reach_the_stored_summaries(warehouse, tmp_path):
    home = shutil.copytree(warehouse.home.root, tmp_path / "home")
    changed = build(home, select=MODELS, settings="climatology.min_coverage = 0.6\nlabels.clear_below = 0.3")
    assert means_of(changed, "XML", "hour", "lwd_w_m2").loc["2018-09-05 10:00", "mean"] > 200
    clear = "select sum(n_minutes) from marts.sky_condition_shares where sample = 'sw' and sky_condition = 'clear'"
    assert changed.value(clear) == changed.value(
        "select sum(step_minutes) from marts.sky_minutes where cloud_fraction_sw < 0.3"
    )
