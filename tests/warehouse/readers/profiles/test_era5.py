import numpy as np
import pytest
import xarray as xr

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.settings.sites import Site
from tests.profile_files import TEMPERATURES_K, era5, netcdf, old_store, read

COLUMNS = {
    "z": "geopotential_m2_s2",
    "t": "temperature_k",
    "q": "specific_humidity_kg_kg",
    "r": "relative_humidity_pct",
    "u": "eastward_wind_m_s",
    "v": "northward_wind_m_s",
}


def site_at(latitude, longitude):
    return Settings(sites={"here": Site(latitude=latitude, longitude=longitude, elevation_m=0)})


def by_level(levels, column="temperature_k"):
    return levels.pivot(index="time_utc", columns="pressure_hpa", values=column).to_numpy()[:, ::-1]


@pytest.mark.parametrize(
    "content",
    [
        netcdf(era5()),
        netcdf(era5().transpose()),
        netcdf(era5().expand_dims(number=[0])),
        netcdf(old_store(era5()), "NETCDF3_64BIT"),
        netcdf(era5().isel(latitude=1, longitude=1)),
    ],
    ids=["new", "other order", "one member", "old", "one point"],
)
def test_a_site_gets_its_nearest_grid_point(content):
    _, levels = read(content)
    assert set(levels.site_code) == {"tomsk"}
    assert sorted(set(levels.time_utc.astype(str))) == ["2020-01-01 00:00:00", "2020-01-01 03:00:00"]
    np.testing.assert_allclose(by_level(levels), [TEMPERATURES_K + 0.11] * 2)


@pytest.mark.parametrize("longitudes", [(359.5, 359.75, 0.0), (-0.5, -0.25, 0.0)])
def test_either_longitude_convention(longitudes):
    _, levels = read(netcdf(era5(longitudes=longitudes)), settings=site_at(56.75, -0.3))
    np.testing.assert_allclose(by_level(levels)[0], TEMPERATURES_K + 0.01)


def test_a_point_of_a_coarse_grid_is_called_distant_only_where_it_is():
    reading, levels = read(netcdf(era5(latitudes=(90, 65, 40, -90), longitudes=range(0, 360, 25))))
    sources = dict(zip(levels.site_code, levels.source, strict=True))
    assert (sources["tomsk"], sources["SPO"]) == ("era5_distant", "era5")
    assert "tomsk (10°)" in reading.notes[0]


def test_the_old_stores_two_versions_are_told_apart():
    grid = old_store(era5())
    is_first = grid.time == grid.time[0]
    versions = xr.concat([grid.where(is_first), grid.where(~is_first)], xr.DataArray([1, 5], dims="expver"))
    _, levels = read(netcdf(versions.transpose("time", ...), "NETCDF3_64BIT"))
    assert levels.groupby("time_utc").is_preliminary.agg(list).tolist() == [[False] * 12, [True] * 12]


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        (era5().isel(pressure_level=0, drop=True), "single-level"),
        (old_store(era5()).assign_coords(level=np.arange(1, 13)), "model-level"),
        (era5(longitudes=(84.5, 84.75)), r"no known site .*longitude 84\.5 to 84\.75"),
        (era5().assign(t=era5().t - 273.15), "'t' holds .* not in K"),
        (era5().assign(q=era5().q * 1000), "'q' holds 6, so"),
        (era5().assign(r=era5().r / 100), "fraction"),
        (era5().assign(z=era5().z / 9.80665), "a height, not a geopotential"),
        (era5().expand_dims(number=[0, 1]), "varies along 'number'"),
        (era5()[["t"]].rename(t="o3"), "no temperature, humidity"),
        (era5().assign(z=era5().z.assign_attrs(GRIB_stepType="avgua")), "monthly means"),
        (era5().where(False), "no values"),
    ],
)
def test_the_wrong_request_or_unit_is_named(grid, message):
    with pytest.raises(RejectedFileError, match=message):
        read(netcdf(grid))


def test_grib_is_refused_by_name():
    with pytest.raises(RejectedFileError, match="GRIB"):
        read(b"GRIB\x00\x01\x00\x01" + bytes(200))


def test_every_real_sample_equals_xarray_or_is_refused_by_name(real_data):
    refused, paths = {}, sorted(real_data.glob("high_cloud/era5/*/*.nc"))
    for path in paths:
        with xr.open_dataset(path) as grid:
            latitude, longitude = float(grid.latitude[1]) + 0.05, float(grid.longitude[2]) - 0.05
            point = grid.sel(latitude=latitude, longitude=longitude, method="nearest").load()
        try:
            _, levels = read(path, settings=site_at(latitude, (longitude + 180) % 360 - 180))
        except RejectedFileError as error:
            refused[path.name[:11]] = str(error).split(",")[0]
            continue
        point = point.sortby("level" if "level" in point.dims else "pressure_level", ascending=False)
        for name, column in COLUMNS.items():
            if name in point:
                np.testing.assert_allclose(by_level(levels, column), point[name], rtol=1e-6)
            else:
                assert column not in levels
    assert len(paths) > len(refused)
    assert refused == {"data_stream": "this is a single-level file", "model_level": "this is a model-level file"}
