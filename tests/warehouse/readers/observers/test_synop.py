from datetime import datetime

import pytest

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.observers.synop_groups import CloudCodes, decode_clouds, synop_table
from tests.observer_files import BULLETIN, context, read, rows


@pytest.mark.parametrize(
    ("groups", "codes"),
    [
        ("70303 10250 85971 333 82818", (7, 5, 1)),
        ("82210 10250 333 88750", (8, None, None)),
        ("22205 10250 82108", (2, 2, 8)),
        ("33399 00120 10250 83100", (3, 3, 0)),
        ("50000 10250 22200 81030", (5, None, None)),
        ("80000 886// 555 81231", (8, 8, None)),
        ("/0000 10250", (None, None, None)),
    ],
)
def test_the_cloud_group_counts_only_in_section_1(groups, codes):
    assert decode_clouds(groups.split()) == codes


@pytest.mark.parametrize("groups", ["", "7030 10250", "75503 85971", "70303 8597", "70303 70000 20100 82818"])
def test_garbled_groups_are_not_decoded(groups):
    with pytest.raises(ValueError, match="group"):
        decode_clouds(groups.split())


def test_decoded_reports_become_raw_rows():
    [row] = synop_table([("PAY", datetime(2016, 6, 1, 6), CloudCodes(9))]).to_pylist()
    assert list(row.values()) == ["PAY", datetime(2016, 6, 1, 6), "synop", 9, None, None]


@pytest.mark.parametrize(
    "text", [BULLETIN, BULLETIN.lower(), "\ufeff" + BULLETIN.replace("\n", "\r\r\n"), BULLETIN * 2]
)
def test_a_bulletin_gives_one_row_a_station(text):
    reading = read(text)
    assert rows(reading) == [("2021-02-28 12:00", 7, 5, 1), ("2021-02-28 12:00", 0, None, None)]
    assert rows(reading, "site_code") == [("town",), ("99003",)]
    assert reading.notes == ()


@pytest.mark.parametrize(
    ("name", "time"),
    [
        ("A_SMXX01XXXX281200_C_EDZW_20230101094300_52396633.txt", "2022-12-28 12:00"),
        ("synop_202303.txt", "2023-03-28 12:00"),
        ("synop_20230301_20230331.txt", "2023-03-28 12:00"),
    ],
)
def test_the_name_supplies_year_and_month(name, time):
    assert rows(read(BULLETIN, name))[0][0] == time


@pytest.mark.parametrize("name", ["WX.00", "synop_20230315.txt", "synop_2023-01_2023-06.txt"])
def test_a_month_is_never_guessed(name):
    with pytest.raises(RejectedFileError, match="year and month"):
        read(BULLETIN, name)


@pytest.mark.parametrize("prefix", ["99001,2019,07,05,06,00,", "99001;2019;7;5;6;0;", "201907050600 "])
def test_ogimet_lines_state_their_own_time(prefix):
    text = f"WMO,YEAR,REPORT\n{prefix}AAXX 05061 99001 11470 70303 85971==\n"
    assert rows(read(text, "ogimet.csv")) == [("2019-07-05 06:00", 7, 5, 1)]


def test_a_correction_is_numbered_and_stays_with_its_bulletin():
    reading = read("SMXX01 XXXX 281200 CCB\nAAXX 28121\n99003 41/70 90000=\n", within=context(option="elsewhere"))
    assert rows(reading, "site_code", "correction") == [("99003", 2)]


def test_a_garbled_report_is_left_out_with_its_line():
    reading = read(BULLETIN.replace("99003", "99003 99003"))
    assert rows(reading, "station_id") == [("99001",)]
    assert "line 7" in reading.notes[0]


def test_reports_after_a_garbled_time_do_not_take_the_one_before():
    reading = read(BULLETIN + "AAXX 2818\n99004 11470 70303=\n99005 11470 70303=\n")
    assert rows(reading, "station_id") == [("99001",), ("99003",)]
    assert reading.notes[0].startswith("2 garbled")
