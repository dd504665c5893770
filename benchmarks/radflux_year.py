"""RADFLUX on one real station-year, warm: `python -m benchmarks.radflux_year HOME STATION YEAR`."""

import sys
import timeit

from skyhouse.python_models.radflux.options import RadfluxOptions
from skyhouse.python_models.radflux.tables import retrieve_year
from skyhouse.warehouse.database import open_published
from skyhouse.warehouse.home import Home


def main(home: Home, station: str, year: int) -> None:
    with open_published(home) as connection:
        minutes = connection.sql("from intermediate.int_screened_minutes where station_code = ?", params=[station])
        measured = minutes.to_arrow_table()
        grid = "from intermediate.int_sun_grid where station_code = ? and year = ? order by time_utc"
        sun = connection.sql(grid, params=[station, year]).to_arrow_table()
        [(longitude,)] = connection.execute(
            "select longitude from marts.sites where site_code = ?", [station]
        ).fetchall()
    seconds = timeit.repeat(lambda: retrieve_year(measured, sun, year, longitude, RadfluxOptions()), number=1, repeat=4)
    print(f"RADFLUX, {station} {year}, {len(measured):,} minutes, table in and table out: {min(seconds):.2f} s")


if __name__ == "__main__":
    main(Home.at(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
