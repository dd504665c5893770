import pytest

from skyhouse.warehouse.errors import RejectedFileError
from tests.observer_files import context, read, rows, rp5_export

NO_CIRRUS = "No Cirrus, Cirrocumulus or Cirrostratus."
RUSSIAN = rp5_export(
    ("01.02.2021 03:00", "90  или более, но не 100%", "20–30%.", "Перисто-слоистые, покрывающие все небо."),
    ("01.02.2021 00:00", "Облаков нет.", "", ""),
    time_name="Местное время в Городе",
)
RESAVED = "\ufeff" + RUSSIAN.replace('"', "").replace("1.5", "1,5").replace("#\n", "#;;;;;\n").replace(";\n", "\r\n")


def cloudy_at(*times):
    return rp5_export(*((time, "50%.", "40%.", NO_CIRRUS) for time in times))


@pytest.mark.parametrize(
    "content", [RUSSIAN, RUSSIAN.encode("cp1251"), ("\ufeff" + RUSSIAN).encode("utf-16-be"), RESAVED]
)
def test_every_encoding_gives_the_same_codes(content):
    assert rows(read(content)) == [("2021-02-01 00:00", 7, 2, 7), ("2021-01-31 21:00", 0, None, None)]


@pytest.mark.parametrize(("ending", "code"), [("does not reach 45 degrees", 5), ("extends more than 45 degrees", 6)])
def test_ch_5_and_6_differ_only_near_the_end(ending, code):
    wording = f"Cirrus (often in bands) and Cirrostratus; the continuous veil {ending} above the horizon."
    assert rows(read(rp5_export(("01.02.2021 03:00", "100%.", "", wording))), "high_form_code") == [(code,)]


def test_rows_without_clouds_count_only_at_the_terms():
    export = cloudy_at("01.02.2021 06:00") + '"01.02.2021 03:10";"";"";"";"";"";\n"01.02.2021 03:00";"";"";"";"";"";\n'
    assert rows(read(export)) == [("2021-02-01 03:00", 4, 3, 0), ("2021-02-01 00:00", None, None, None)]


def test_a_term_in_the_hour_that_clocks_repeat_is_placed():
    reading = read(cloudy_at("25.10.2020 04:00", "25.10.2020 02:00"), within=context("Europe/Berlin"))
    assert [row[0] for row in rows(reading)] == ["2020-10-25 03:00", "2020-10-25 00:00"]


def test_an_export_that_ignores_summer_time_keeps_one_offset():
    export = cloudy_at(*(f"01.{month}.2005 {hour}:00" for month in ("07", "02") for hour in (18, 15, 12)))
    reading = read(export, within=context("Europe/Moscow"))
    assert [row[0][-5:] for row in rows(reading)] == ["15:00", "12:00", "09:00"] * 2
    assert "UTC+03:00" in reading.notes[0]


@pytest.mark.parametrize("first_terms", [{"07.2005": 12}, {"07.2005": 12, "02.2005": 12, "07.2012": 13}])
def test_standard_time_is_tried_for_summer_alone_and_across_a_change_of_zone(first_terms):
    export = cloudy_at(*(f"01.{month} {hour + step}:00" for month, hour in first_terms.items() for step in (0, 3, 6)))
    reading = read(export, within=context("Europe/Moscow"))
    assert [row[0][-5:] for row in rows(reading)] == ["09:00", "12:00", "15:00"] * len(first_terms)


@pytest.mark.parametrize(
    ("export", "zone", "cause"),
    [
        (RUSSIAN, None, r"add time_zone = .* to \[sites.town\]"),
        (RUSSIAN, "+04:00", "miss the synoptic terms"),
        (RUSSIAN.replace("20–30%", "20%"), "+03:00", "line 4: .* is not one of rp5's wordings"),
        (RUSSIAN.replace('"Ch"', '"P0"'), "+03:00", "METAR"),
        (rp5_export(("01.02.2021 03:00", "", "", "")), "+03:00", "automatic station"),
    ],
)
def test_an_export_is_refused_with_its_true_cause(export, zone, cause):
    with pytest.raises(RejectedFileError, match=cause):
        read(export, within=context(zone))


def test_a_damaged_workbook_is_rejected():
    with pytest.raises(RejectedFileError, match="workbook is damaged"):
        read(bytes.fromhex("d0cf11e0a1b11ae1") + b"rp5.ru" * 200)
