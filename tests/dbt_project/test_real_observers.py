"""The high-cloud study's own data, and real files of every observer format."""

import pytest

from tests.homes import build

SETTINGS = "".join(
    f'[sites.{code}]\nlatitude = 55\nlongitude = {longitude}\nelevation_m = 150\ntime_zone = "{zone}"\n'
    f'observer_station = "{station}"\n'
    for code, longitude, zone, station in [("moscow", 38, "+03:00", 27612), ("minusinsk", 92, "+07:00", 29866)]
)


@pytest.fixture(scope="module")
def warehouse(real_data, tmp_path_factory):
    folders = [real_data / "high_cloud" / name for name in ("tomsk", "rihmi", "rp5", "synop", "isd")]
    models = "+lidar_observer_agreement +lidar_observer_situations +cloud_amount_thresholds +int_observers_notices"
    return build(tmp_path_factory.mktemp("observers"), *folders, select=models, settings=SETTINGS, site="tomsk")


def test_tomsk_gives_the_studys_table_2(warehouse):
    assert warehouse.rows(
        "select rule, sample, n_neither, n_observer_only, n_lidar_only, n_both, round(chi2_independence, 2), "
        "round(odds_ratio, 2), round(chi2_homogeneity, 2) from marts.lidar_observer_agreement order by all"
    ) == [
        ("as_described", "all", 563, 292, 127, 490, 294.86, 7.44, 74.27),
        ("as_described", "filtered", 504, 159, 124, 370, 295.72, 9.46, 4.27),
        ("as_published", "all", 582, 297, 133, 464, 274.76, 6.84, 72.96),
        ("as_published", "filtered", 521, 162, 130, 339, 266.83, 8.39, 3.62),
    ]


def test_tomsk_gives_the_studys_table_1(warehouse):
    assert warehouse.rows(
        "select situation, round(mean_total_cloud_tenths, 2), if(situation = 'lidar_only', n_up_to_2_tenths, "
        "n_from_5_tenths) from marts.lidar_observer_situations where rule = 'as_published' order by all"
    ) == [("both", 6.94, 313), ("lidar_only", 0.52, 118), ("neither", 0.44, 15), ("observer_only", 5.25, 128)]


def test_tomsk_gives_the_studys_thresholds(warehouse):
    assert warehouse.rows(
        "select rule, clear_max_tenths, cloudy_min_tenths, n_pairs from marts.cloud_amount_thresholds "
        "where is_chosen order by all"
    ) == [("as_described", 0, 4, 1157), ("as_published", 1, 4, 1190)]


def test_files_that_repeat_reports_count_them_once(warehouse):
    counts = dict(warehouse.rows("select site_code, count(*) from marts.cloud_observations group by all"))
    assert (counts["tomsk"], counts["minusinsk"], counts["01149"], counts["15108"]) == (25_865, 1986, 1328, 2)


def test_every_rp5_variant_gives_the_same_codes(warehouse):
    assert warehouse.rows(
        "select count(distinct file_id), count(distinct (time_utc, total_amount_code, low_amount_code, high_form_code))"
        " from raw.observer_reports where site_code = 'minusinsk'"
    ) == [(5, 1986)]


def test_moscow_2005_has_no_cirrocumulus_but_later_years_do(warehouse):
    assert warehouse.rows(
        "select year(time_utc) < 2007, count(*) filter (high_form_code = 9), count(*) filter (high_cloud_form = 'Cc') "
        "from marts.cloud_observations where site_code = 'moscow' and code_scheme = 'rp5' group by all order by all"
    ) == [(False, 149, 149), (True, 1196, 0)]


def test_only_files_without_usable_reports_are_refused(warehouse):
    refused = dict(warehouse.rows("select file_name, message from raw.source_files where is_rejected"))
    causes = {"WX.00": "no year and month", "024130": "automatic station"}
    causes |= dict.fromkeys(("20046", "20069", "20087"), "no cloud fields")
    assert len(refused) == len(causes)
    for name, cause in causes.items():
        assert any(name in file and cause in message for file, message in refused.items())
