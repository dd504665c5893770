from datetime import datetime, timedelta

import pytest

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import Position
from tests.warehouse.readers.radiation import files


def test_the_header_gives_position_series_and_edition():
    reading = files.read(files.noaa(), "tst21166.dat")
    assert reading.positions == (Position("TST", 50, -10, 120, "Test Field"),)
    assert (reading.series, reading.edition) == ("TST 2021-06-15", 2)


def test_a_label_at_midnight_ends_the_last_interval_of_the_day_before():
    starts = [datetime(2021, 6, 14, 23, 57) + timedelta(minutes=3 * step) for step in range(4)]
    reading = files.read(files.noaa(starts, step_minutes=3))
    assert files.column(reading, "time_utc") == starts
    assert files.column(reading, "step_minutes") == [3] * 4
    assert reading.series == "TST 2021-06-15"


def test_a_flagged_value_is_kept_and_marked():
    reading = files.read(files.noaa().replace("  96.0 0", "  96.0 2"))
    assert files.rows(reading) == files.EXPECTED
    assert files.column(reading, "doubted_values") == [0, 4, *[0] * 10]


def test_columns_added_at_the_end_are_ignored():
    assert files.rows(files.read(files.noaa().replace(" 0\n", " 0    55.5 0\n"))) == files.EXPECTED


def test_the_zenith_column_corrects_a_longitude_counted_westwards():
    morning = [time - timedelta(hours=4) for time in files.TIMES[:2]]
    # At 08:01 UTC on 15 June the zenith angle is 58.6 degrees at 50 N 10 W, and 45.8 at 10 E.
    reading = files.read(files.noaa(morning).replace("-10.00", " 10.00").replace("27.80", "58.60"))
    assert reading.positions[0].longitude == -10
    assert "longitude 10 was read as -10" in reading.notes[0]


@pytest.mark.parametrize("wrong", ["166  6 16 12  2", "166  6 15 12 62", "167  6 15 12  2"])
def test_a_time_that_contradicts_itself_is_rejected(wrong):
    with pytest.raises(RejectedFileError, match="line 4: there is no such date"):
        files.read(files.noaa().replace("166  6 15 12  2", wrong))
