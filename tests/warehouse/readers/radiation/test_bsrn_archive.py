from datetime import datetime, timedelta

import pytest

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import Position
from tests.warehouse.readers.radiation import files

REPORT = ("site_code", "time_utc", "total_amount_code", "low_amount_code", "high_form_code")
CEILOMETER = ("time_utc", "cloud_amount_pct", "cloud_base_m")


def test_the_header_gives_position_series_and_edition():
    reading = files.read(files.bsrn(version=3), "tst0621.dat")
    assert reading.positions == (Position("TST", 50, -10, 120),)
    assert (reading.series, reading.edition) == ("TST 2021-06", 3)
    assert "10.5194/essd-10-1491-2018" in reading.credit
    assert reading.notes == ("the measurements end early, at 2021-06-15 12:11",)


def test_only_a_month_that_ends_early_needs_its_last_line_end():
    last_minutes = [datetime(2021, 6, 30, 23, minute) for minute in range(48, 60)]
    assert files.column(files.read(files.bsrn(times=last_minutes).rstrip()), "time_utc") == last_minutes
    with pytest.raises(RejectedFileError, match=r"on an unfinished line.* end it with a line break"):
        files.read(files.bsrn().rstrip())


def test_upward_fluxes_are_matched_by_time_and_towers_are_ignored():
    text = files.bsrn("*U3010\n 15  720    777   1.5 -999 -999    777   1.5 -999 -999\n")
    first_upward_row = text.split("*C0300\n")[1].splitlines(keepends=True)[0]
    reading = files.read(text.replace(first_upward_row, ""))
    assert files.rows(reading)[1:] == files.EXPECTED[1:]
    assert files.rows(reading)[0][1:7] == (610, 850, 95, 305, None, None)


def test_an_empty_record_and_decimals_without_a_leading_zero_are_read():
    text = files.bsrn().split("*C0300")[0].replace(" -0.5 ", "  -.5 ") + "*U0300\n*U1000\n*U1300\n"
    assert files.column(files.read(text), "air_temperature_c") == [row[7] for row in files.EXPECTED]


def test_intervals_do_not_overlap_where_the_step_changes():
    times = [files.NOON + timedelta(minutes=minute) for minute in (0, 3, 6, 9, 10, 11)]
    assert files.column(files.read(files.bsrn(times=times)), "step_minutes")[:5] == [3, 3, 3, 1, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (files.bsrn().split("*U0100\n 15")[0], "ends without record 0100"),
        (files.bsrn(times=[]), "no measurements"),
        ("".join(files.bsrn().splitlines(keepends=True)[:17]), "line 17: the rest of this minute is missing"),
        (files.bsrn().replace(" 15  721", " 31  721"), "line 17: there is no such date"),
        (files.bsrn().replace(" 99  6", " 99 13"), "line 2: record 0001"),
        (files.bsrn().replace(" 140.000", " 240.000"), "not a position on Earth"),
        (files.bsrn("*U4000\n 15  720 -99.99\n 15  72"), "line 54: the last line stops short"),
        (files.bsrn() * 2, "line 52: a second record 0001"),
    ],
)
def test_a_damaged_file_is_rejected(text, message):
    with pytest.raises(RejectedFileError, match=message):
        files.read(text)


@pytest.mark.parametrize(
    "line",
    [
        "15129 99999 72005 10150 20100 39600 40150 7//// 83502 333 83650",
        "15124 99999 41970 72005 10150 20100 39600 40150 70000 83502",
        " 15  720 -12.5   990 -15.0 120   8 2 02 7 3 5 0 2 6 // 70",
        " 15  720 6 70 120   8.0 -12.5 -15.0  990.0 2   0.4 02 2 2 5 0 2 7 3 -99.0 -99.0 / / /",
    ],
)
def test_each_layout_of_observer_reports(line):
    reading = files.read(files.bsrn(f"*U1000\n{line}\n"))
    assert files.rows(reading, "observer_reports", REPORT) == [("TST", files.NOON, 7, 3, 2)]


def test_rows_without_a_cloud_amount_are_no_reports():
    reading = files.read(
        files.bsrn("*U1000\n 15  720 -12.5   990 -15.0 120   8 / // / / / / / / // 70\n15159 99999 /2005\n")
    )
    assert set(reading.tables) == {"radiation_minutes"}
    assert len(reading.notes) == 1


def test_unreadable_cloud_records_are_noted_and_cost_no_radiation():
    reading = files.read(
        files.bsrn("*U1000\n15129 99999 92005\n15329 99999 72005\nfog all day\n*U1300\n 15  720   x\n")
    )
    assert files.rows(reading) == files.EXPECTED
    assert files.rows(reading, "observer_reports", REPORT) == [("TST", files.NOON, 9, None, None)]
    assert "2 left out" in reading.notes[0]
    assert "record 1300 was left out: line 57" in reading.notes[1]


@pytest.mark.parametrize("depths", ["", "   -9.999 -9.999 -9.999"])
def test_ceilometer_rows(depths):
    lines = [" 15  720   40   850 -99.9", " 15  725   -9 99999 -99.9", " 15  730   -9 -9999 -99.9"]
    reading = files.read(files.bsrn("*U1300\n" + "".join(f"{line}{depths}\n" for line in lines)))
    expected = [(files.NOON, 40, 850), (datetime(2021, 6, 15, 12, 5), None, 99999)]
    assert files.rows(reading, "ceilometer_minutes", CEILOMETER) == expected
