import numpy as np
import pytest
from typer.testing import CliRunner

from skyhouse.flows.cli import app
from skyhouse.warehouse.database import open_published
from skyhouse.warehouse.errors import SkyhouseError
from skyhouse.warehouse.exports.sites import find_site
from skyhouse.warehouse.figure_style import figure_style
from skyhouse.warehouse.plots.day import draw_day

BUSIEST_LIDAR_DAY = "select mode(time_utc::date)::varchar from marts.lidar_profiles"


def draw(warehouse, code, date, lidar_only=False):
    with open_published(warehouse.home) as connection, figure_style():
        return draw_day(connection, find_site(connection, code), date, lidar_only)


def curve(axes, label):
    [line] = [line for line in axes.lines if line.get_label() == label]
    return np.asarray(line.get_ydata(), float)


def texts(figure):
    return [text.get_text() for text in figure.texts]


def test_a_radiation_day_shows_the_marts_values(demo_warehouse):
    figure = draw(demo_warehouse, "xny", "2019-04-18")
    shortwave, longwave, fraction, strips = figure.axes
    that_day = "time_utc::date = '2019-04-18' order by time_utc"
    minutes = demo_warehouse.frame(f"from marts.sky_minutes where station_code = 'XNY' and {that_day}")
    reports = demo_warehouse.frame(f"from marts.cloud_observations where site_code = 'XNY' and {that_day}")
    np.testing.assert_array_equal(curve(shortwave, "Total, clear sky"), minutes["swd_clear_w_m2"])
    np.testing.assert_array_equal(curve(longwave, "All sky"), minutes["lwd_w_m2"])
    np.testing.assert_array_equal(curve(fraction, "From shortwave"), minutes["cloud_fraction_sw"])
    assert sorted(curve(fraction, "Observer")) == sorted(reports["total_cloud_fraction"].dropna())
    labels = strips.collections[0].get_array().filled(np.nan).ravel()
    np.testing.assert_array_equal(labels, minutes["sky_condition"].map({"clear": 0, "cloudy": 1, "overcast": 2}))
    assert "SIMULATED DATA" in texts(figure)


def test_a_gap_breaks_the_line_and_a_long_step_does_not(demo_copy):
    demo_copy.execute("""
        delete from intermediate.int_radflux_minutes where minute(time_utc) % 5 > 0 or hour(time_utc) = 10;
        update intermediate.int_radflux_minutes set step_minutes = 5, lwd_w_m2 = 200;
        update marts.sites set is_simulated = false
    """)
    figure = draw(demo_copy, "XNY", "2019-04-18")
    assert list(np.flatnonzero(np.isnan(curve(figure.axes[1], "All sky")))) == list(range(600, 660))
    assert "SIMULATED DATA" not in texts(figure)


def test_a_value_between_two_gaps_gets_a_dot(demo_copy):
    demo_copy.execute("update intermediate.int_radflux_minutes set lwd_w_m2 = if(time_utc::time = '10:00', 200, null)")
    line = draw(demo_copy, "XNY", "2019-04-18").axes[1].lines[0]
    assert (line.get_marker(), list(np.flatnonzero(line.get_markevery()))) == (".", [600])


def test_the_polar_night_has_no_shortwave_panel(demo_warehouse):
    assert "longwave" in draw(demo_warehouse, "XNY", "2019-02-02").axes[0].get_ylabel()


def test_the_lidars_layers_are_marked_where_its_picture_is_bright(demo_warehouse):
    date = demo_warehouse.value(BUSIEST_LIDAR_DAY)
    axes = draw(demo_warehouse, "simulated_site", date).axes[0]
    layers = demo_warehouse.frame("from marts.lidar_layers where time_utc::date = ?::date order by time_utc", date)
    assert sorted(curve(axes, "Cloud base")) == sorted(layers["base_height_m"] / 1000)
    [mesh] = axes.collections
    heights_m = 1000 * mesh.get_coordinates()[:-1, -1, 1]
    brightest_m = heights_m[np.where(heights_m > 5000, mesh.get_array()[:, -1], -np.inf).argmax()]
    assert layers["base_height_m"].iloc[-1] <= brightest_m <= layers["top_height_m"].iloc[-1]


@pytest.mark.parametrize(
    ("date", "lidar_only", "message"),
    [
        ("2019-05-09", False, "nearest day with any is 2019-04-30"),
        ("2019-03", False, "not one day"),
        ("2019-03-01", True, "XNY has no lidar profiles"),
    ],
)
def test_a_day_that_cannot_be_drawn_says_why(demo_warehouse, date, lidar_only, message):
    with pytest.raises(SkyhouseError, match=message):
        draw(demo_warehouse, "XNY", date, lidar_only)


@pytest.mark.parametrize(
    ("options", "name", "signature"), [([], "XGV_2019-02-09.png", b"\x89PNG"), (["-o", "a/b.PDF"], "a/b.PDF", b"%PDF")]
)
def test_the_command_writes_the_format_named(demo_warehouse, tmp_path, monkeypatch, options, name, signature):
    monkeypatch.chdir(tmp_path)
    words = ["plot", "xgv", "2019-02-09", "--home", str(demo_warehouse.home.root), *options]
    CliRunner().invoke(app, words, catch_exceptions=False)
    assert (tmp_path / name).read_bytes().startswith(signature)


def test_a_day_on_which_the_lidar_saw_no_light_is_not_drawn(demo_copy):
    date = demo_copy.value(BUSIEST_LIDAR_DAY)
    demo_copy.execute(f"""
        create table dark as select * replace (
            if(time_utc::date = '{date}', [0, -1, null], range_corrected_signal)::float[] as range_corrected_signal
        ) from marts.lidar_profiles;
        drop view marts.lidar_profiles;
        create view marts.lidar_profiles as from main.dark
    """)
    with pytest.raises(SkyhouseError, match="nearest day"):
        draw(demo_copy, "simulated_site", date)
