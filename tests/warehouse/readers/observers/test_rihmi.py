import re

import pytest

from skyhouse.warehouse.errors import RejectedFileError
from tests.observer_files import AMOUNT, RIHMI_FIELDS, RIHMI_RECORDS, context, field_list, read, rows

EXPECTED = [("2020-12-31 21:00", 12, 3, 5), ("2021-01-01 00:00", 10, 10, 8), ("2021-01-01 03:00", 13, None, None)]
SEPARATED = "99001;2020;12;31;21;-11,5;12; 3; 5\n99001;2021;1;1;0;;10;10;8\n\n99001;2021;1;1;3;0,5;13;;\n"
TRIMMED = "\n".join(line.rstrip() for line in RIHMI_RECORDS.split("\n"))


@pytest.mark.parametrize(
    "records", [RIHMI_RECORDS, TRIMMED, RIHMI_RECORDS.rstrip("\r\n"), SEPARATED, SEPARATED.replace(";", "\t")]
)
def test_blank_values_do_not_shift_the_columns(records):
    assert rows(read(records, "99001.txt", {"fld7.txt": field_list()})) == EXPECTED


@pytest.mark.parametrize(("separator", "decimals"), [(",", ".0"), (";", ",00"), ("\t", ".0")])
def test_whole_numbers_may_be_saved_with_zero_decimals(separator, decimals):
    text = re.sub(r"(\d+)", rf"\1{decimals}", re.sub("-11,5|0,5", "NaN", SEPARATED)).replace(";", separator)
    assert rows(read(text, "99001.txt", {"fld7.txt": field_list()})) == EXPECTED


def test_a_title_above_the_records_is_passed_over_only_beside_a_field_list():
    titled = "Town, 2020-2021;;\n\n" + SEPARATED
    assert rows(read(titled, "99001.txt", {"fld7.txt": field_list()})) == EXPECTED
    assert read(titled, "99001.txt") is None
    assert rows(read(SEPARATED.replace("-11,5", "NaN"), "99001.txt", {"fld7.txt": field_list()})) == EXPECTED


def test_an_export_takes_its_own_field_list_of_two_that_fit():
    swapped = [*RIHMI_FIELDS[:6], RIHMI_FIELDS[7], RIHMI_FIELDS[6], RIHMI_FIELDS[8]]
    lists = {"fld7a0.txt": field_list(), "fld77.txt": field_list(swapped)}
    assert rows(read(RIHMI_RECORDS, "wr7a1.txt", lists)) == EXPECTED
    with pytest.raises(RejectedFileError, match="several field lists"):
        read(RIHMI_RECORDS, "99001.txt", lists)


def test_a_flag_belongs_to_the_field_before_it():
    lists = {"fld7.txt": field_list([*RIHMI_FIELDS, ("1", "Признак качества")])}
    reading = read("99001 2020 12 31 21 -11.5 12  3  5 3\n", "wr7.txt", lists)
    assert rows(reading, "high_form_code", "high_form_flag") == [(5, "3")]


def test_the_bulk_archive_follows_its_record_description():
    fields = [(int(width[0]) + 1, name) for width, name in RIHMI_FIELDS[1:5] + RIHMI_FIELDS[6:]]
    lines = [f"MIT X FC({width}) PC(1); // {name}" for width, name in [(5, RIHMI_FIELDS[0][1]), *fields]]
    description = "\n".join(["RECORD R;", *lines, "CHA(X) Q FC(2) PC(1) NA; // Признак качества", "END R;"])
    reading = read("99001 2020 12 31 21 12  3  5 4\n", "99001.dat", {"Srok8c.ddl": description.encode("cp1251")})
    assert rows(reading) == EXPECTED[:1]
    assert rows(reading, "high_form_flag") == [("4",)]


def test_the_bulk_archive_reads_alike_with_and_without_the_real_description(real_data):
    record = f"{'99001 2020 12 31 21':52} 12 0  3 1  5 2".ljust(295) + "0\n"
    description = {"Srok8c.ddl": (real_data / "high_cloud/rihmi/Srok8c.ddl").read_bytes()}
    described, bare = read(record, "99001.dat", description), read(record, "99001.dat")
    assert rows(described) == EXPECTED[:1]
    assert described.tables == bare.tables


@pytest.mark.parametrize(
    ("records", "fields", "cause"),
    [
        (RIHMI_RECORDS, None, "no field list"),
        ("99001 2020 12 31 21\n", RIHMI_FIELDS[:5], "no cloud fields"),
        ("99001 2020 12 31 21 -11.5 12\n", RIHMI_FIELDS[:7], "no high-cloud field"),
        (RIHMI_RECORDS.replace("10 10", "14 10"), RIHMI_FIELDS, "line 2: .* is above 13"),
        (SEPARATED.replace(";13;", ";1.5;"), RIHMI_FIELDS, "line 4: .* not a whole number"),
        (RIHMI_RECORDS.replace("12 31", "11 31"), RIHMI_FIELDS, "line 1: there is no such date"),
    ],
)
def test_an_export_is_refused_with_its_true_cause(records, fields, cause):
    with pytest.raises(RejectedFileError, match=cause):
        read(records, "wr7.txt", fields and {"fld7.txt": field_list(fields)})


def test_the_option_does_not_merge_the_stations_of_one_export():
    siblings = {"fld7.txt": field_list(), "statlist7.txt": "99002 Город\n99003 Село\n".encode("cp1251")}
    reading = read(RIHMI_RECORDS.replace("99001", "99002"), "99002.txt", siblings, context(option="elsewhere"))
    assert set(rows(reading, "site_code")) == {("99002",)}
    assert "observer_station" in reading.notes[0]


@pytest.mark.parametrize(("name", "content"), [("fld7.txt", field_list()), ("statlist7.txt", "99002 Город\n")])
def test_companions_load_with_a_note_and_no_rows(name, content):
    reading = read(content, name)
    assert (reading.tables, len(reading.notes)) == ({}, 1)


STUDY_TABLE = (
    f",timestamp,date,HLC,{AMOUNT}\n0,1609470000,2021-01-01 03:00:00,5,12\n1,1609459200,2021-01-01 00:00:00,0,10\n"
)


def test_the_studys_table_keeps_its_order():
    reading = read("# SIMULATED BY SKYHOUSE\n" + STUDY_TABLE, within=context(option="town"))
    assert rows(reading) == [("2021-01-01 03:00", 12, None, 5), ("2021-01-01 00:00", 10, None, 0)]
    assert reading.is_simulated


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (STUDY_TABLE.replace("03:00:00", "10:00:00"), "line 2: .* is not the UTC time"),
        (STUDY_TABLE.replace(",12\n", ",80\n"), "line 2: .* codes 0 to 13"),
        (STUDY_TABLE[:-2], "line 3: .* cut short"),
    ],
)
def test_a_fault_in_the_studys_table_is_named(text, cause):
    with pytest.raises(RejectedFileError, match=cause):
        read(text, within=context(option="town"))
