from datetime import datetime, timedelta
from itertools import accumulate
from pathlib import Path

import pytest
from pydantic import ValidationError

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import ReadContext
from skyhouse.warehouse.settings import Settings
from tests.homes import load
from tests.warehouse.readers.radiation import files


def read_stamps(stamps, **layout):
    text = "stamp,LW\n" + "".join(f"{stamp},{300 + row}\n" for row, stamp in enumerate(stamps))
    return files.read(text, known=files.context(columns={"lwd": "LW"}, **layout))


@pytest.mark.parametrize("step", [1, 2, 3, 5])
@pytest.mark.parametrize(("time_marks", "share"), [("start", 0), ("middle", 0.5), ("end", 1)])
def test_local_labels_become_the_utc_start_of_the_interval(step, time_marks, share):
    starts = [files.NOON + timedelta(minutes=step * row) for row in (0, 1, 2, 6)]
    stamps = [start + timedelta(hours=5.5, minutes=step * share) for start in starts]
    reading = read_stamps(stamps, time_marks=time_marks, time_zone="+05:30")
    assert files.rows(reading, columns=("time_utc", "step_minutes")) == [(start, step) for start in starts]


def test_a_stated_offset_wins_and_rows_are_sorted():
    reading = read_stamps(["2021-06-15T14:01+02:00", "2021-06-15T14:00+02:00"], time_zone="-08:00")
    assert files.rows(reading, columns=("time_utc", "lwd_w_m2")) == [(files.TIMES[0], 301), (files.TIMES[1], 300)]


def test_the_hour_that_daylight_saving_repeats_is_placed_by_the_order_of_rows():
    stamps = [f"2021-10-31 02:{minute}" for minute in ("58", "59", "00", "01")]
    times = files.column(read_stamps(stamps, time_zone="Europe/Oslo"), "time_utc")
    assert times == [datetime(2021, 10, 31, 0, 58) + timedelta(minutes=minute) for minute in range(4)]


def test_a_loggers_file_with_its_own_units_and_missing_value():
    text = '"TOA5","mast"\n"Date","Time","G","T","RH","P"\n"","","kW/m^2","K","",""\n"","","Avg","Avg","Smp","Smp"\n'
    text += '"06/07/2021","12:00",0.61,274.65,0.625,100.3\n"06/07/2021","12:01","NAN",6999,0.63,100.3\n'
    known = files.context(
        time_columns=["date", "time"],
        date_order="mdy",
        columns={"swd": "G", "air_temperature": "T", "relative_humidity": "RH", "pressure": "P"},
        units={"radiation": "kW/m2", "air_temperature": "K", "relative_humidity": "fraction", "pressure": "kPa"},
        missing_values=[6999],
    )
    columns = ("time_utc", "swd_w_m2", "air_temperature_c", "relative_humidity_pct", "pressure_hpa")
    assert files.rows(files.read(text, known=known), columns=columns) == [
        (datetime(2021, 6, 7, 12), 610, 1.5, 62.5, 1003),
        (datetime(2021, 6, 7, 12, 1), None, None, 63, 1003),
    ]


@pytest.mark.parametrize(
    ("stamps", "layout", "message"),
    [
        (["2021-06-15 12:00", "2021-06-15 13:00"], {}, "60 minutes apart"),
        (["2021-06-15 12:00:00", "2021-06-15 12:00:10"], {}, "keep one row a minute"),
        (["2021-03-28 02:30"], {"time_zone": "Europe/Oslo"}, "line 2: .* skipped by clocks"),
        (["06/07/2021 12:00"], {}, "order of day and month"),
    ],
)
def test_times_that_cannot_be_placed_are_rejected(stamps, layout, message):
    with pytest.raises(RejectedFileError, match=message):
        read_stamps(stamps, **layout)


def test_the_manuals_example_loads(tmp_path):
    manual = (Path(__file__).parents[4] / "docs/radiation-files.md").read_text(encoding="utf-8")
    rows = "TIMESTAMP;GHI;DHI;LWin;AirT;RH\n15.06.2021 13:02;410,5;95;305;41;0,8\n15.06.2021 13:04;411;96;306;41;0,8\n"
    (path := tmp_path / "mast_june.csv").write_text(rows)
    warehouse = load(tmp_path / "home", path, settings=manual.split("```toml")[1].split("```")[0].replace('"K"', '"F"'))
    columns = "station_code, time_utc, step_minutes, swd_w_m2, air_temperature_c, relative_humidity_pct"
    assert warehouse.rows(f"select {columns} from raw.radiation_minutes")[0] == ("HRN", files.NOON, 2, 410.5, 5, 80)


def test_a_missing_column_is_named():
    with pytest.raises(RejectedFileError, match="line 1: there is no column 'Tair'"):
        files.read(files.station_csv().replace("Tair", "Temp"))


def test_stations_with_the_same_columns_are_told_apart_by_name_or_option():
    one = files.context().settings
    both = Settings(
        sites=dict.fromkeys(["TST", "OTH"], one.sites["TST"]),
        csv_stations=dict.fromkeys(["TST", "OTH"], one.csv_stations["TST"]),
    )
    assert files.read(files.station_csv(), "oth_june.csv", ReadContext(both)).positions[0].station_code == "OTH"
    assert files.read(files.station_csv(), "june.csv", ReadContext(both, "OTH")).positions[0].station_code == "OTH"
    with pytest.raises(RejectedFileError, match="the columns fit TST and OTH"):
        files.read(files.station_csv(), "june.csv", ReadContext(both))


@pytest.mark.parametrize(
    "layout",
    [
        {"columns": {"ghi": "G"}},
        {"units": {"pressure": "bar"}},
        {"time_zone": "Mars"},
        {"units": {"air_temperature": None}},
    ],
)
def test_a_misspelt_or_missing_setting_is_an_error(layout):
    with pytest.raises(ValidationError):
        files.context(**layout)


@pytest.mark.parametrize("time_marks", ["start", "end"])
@pytest.mark.parametrize("steps", [[5] * 40 + [1] * 100, [1] * 100 + [3] * 40, [2] * 100 + [5] * 40])
def test_a_step_that_changes_within_the_file_is_followed(steps, time_marks):
    edges = [files.NOON + timedelta(minutes=minute) for minute in accumulate(steps, initial=0)]
    text = "stamp,L\n" + "".join(f"{time},300\n" for time in (edges[1:] if time_marks == "end" else edges[:-1]))
    reading = files.read(text, known=files.context(columns={"lwd": "L"}, time_marks=time_marks))
    assert files.rows(reading, columns=("time_utc", "step_minutes")) == list(zip(edges, steps, strict=False))
