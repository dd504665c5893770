import duckdb
import pytest

from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.home import Home
from skyhouse.warehouse.settings.loading import load_settings
from skyhouse.warehouse.settings.stored import stored_settings
from tests.homes import load


def settings_from(folder, text, encoding="utf-8"):
    home = Home.at(folder)
    home.settings_file.write_text(text, encoding=encoding)
    return load_settings(home)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[labels]\nclear_bellow = 0.2", "labels.clear_bellow: there is no such setting"),
        ("[lables]", "lables: there is no such setting"),
        ("[sites.oslo]\nlatitude = 59.9\nelevation_m = 96", "sites.oslo.longitude: this setting is required"),
        ("[sites.tomsk]\ntime_zone = 'Siberia'", "sites.tomsk.time_zone: 'Siberia' is neither"),
        ("[labels]\nclear_below = 0.95", "clear_below must not exceed overcast_above"),
        ("[labels]\nclear_below = 0,2", "line 2"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(SkyhouseError, match=rf"(?s)skyhouse\.toml.*{message}"):
        settings_from(tmp_path, text)


def test_a_built_in_site_changes_only_where_told(tmp_path):
    sites = settings_from(tmp_path, "[sites.tomsk]\r\nhigh_cloud_base_m = 5000", encoding="utf-8-sig").sites
    assert (sites["tomsk"].high_cloud_base_m, sites["tomsk"].observer_station) == (5000, "29430")
    assert "SPO" in sites


def test_stored_settings_equal_the_written_ones(tmp_path):
    text = '[sites."St. O\'Томск {{ x }}"]\nlatitude = 1\nlongitude = 2\nelevation_m = 3\n[radflux]\ncontext_days = 30'
    home = load(tmp_path, settings=text).home
    with duckdb.connect(home.database, read_only=True) as connection:
        assert stored_settings(connection) == load_settings(home)
