from pathlib import Path

import duckdb
import jinja2
import numpy as np
import pandas as pd
import pytest
from pvlib import solarposition

from skyhouse.warehouse.dbt_build import PROJECT

SUN = jinja2.Template(Path(PROJECT, "macros/sun.sql").read_text(encoding="utf-8")).module


@pytest.mark.parametrize(
    ("latitude", "longitude"), [(-89.983, -24.799), (78.925, 11.93), (71.323, -156.607), (-0.521, 166.917), (23, 5.5)]
)
def test_the_sun_agrees_with_spa_from_1990_to_2050(latitude, longitude):
    minutes = np.random.default_rng(0).integers(0, 60 * 525_960, 20_000)
    times = pd.Timestamp("1990-01-01") + pd.to_timedelta(minutes, "min")
    zenith = SUN.zenith_deg(SUN.cos_solar_zenith("time", latitude, longitude))
    ours = duckdb.from_df(pd.DataFrame({"time": times})).select(f"{zenith}, {SUN.earth_sun_distance_au('time')}").df()

    utc = times.tz_localize("UTC")
    np.testing.assert_allclose(ours.iloc[:, 0], solarposition.spa_python(utc, latitude, longitude).zenith, atol=0.02)
    np.testing.assert_allclose(ours.iloc[:, 1], solarposition.nrel_earthsun_distance(utc), atol=2e-4)


def test_the_stored_sun_is_that_of_the_middle_of_the_minute(demo_warehouse):
    minutes = demo_warehouse.frame("from marts.sky_minutes where station_code = 'XNY' and minute(time_utc) = 7")
    middles = pd.DatetimeIndex(minutes.time_utc + pd.Timedelta(seconds=30), tz="UTC")
    np.testing.assert_allclose(
        minutes.solar_zenith_deg, solarposition.spa_python(middles, 78.925, 11.93).zenith, atol=0.02
    )
