import pytest

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import Position, ReadContext
from tests.warehouse.readers.radiation import files


def test_the_description_gives_station_edition_and_credit():
    reading = files.read(files.pangaea(), known=ReadContext())
    assert reading.positions == (Position("TST", 50, -10, 120, "Test Field"),)
    assert (reading.series, reading.edition) == ("TST radiation 2021-06", 123)
    assert reading.credit.startswith("Test (2021): Basic")


def test_an_export_saved_by_a_spreadsheet():
    description, table = files.pangaea().split("*/\n")
    table = table.replace(".", ",").replace("2021-06-15T", "15.06.2021 ").replace("**2", "²").replace("T2", "TTT")
    text = (description.replace("\n", "\t\t\n") + "*/\t\t\n" + table).replace("\t", ";")
    assert files.rows(files.read(text.encode("utf-16"), known=ReadContext())) == files.EXPECTED


def test_flags_mark_values_as_doubted():
    reading = files.read(
        files.pangaea().replace("\t610", "\t?610").replace("\t849", "\t/849").replace("\t612", "\t*612")
    )
    assert files.rows(reading) == files.EXPECTED
    assert files.column(reading, "doubted_values")[:3] == [1, 2, 0]


def test_a_cut_export_is_rejected_until_its_size_line_is_deleted():
    lines = files.pangaea().splitlines(keepends=True)[:-1]
    with pytest.raises(RejectedFileError, match="line 17: the table ends after 98 of the 107 data points"):
        files.read("".join(lines))
    excerpt = "".join(line for line in lines if not line.startswith("Size:"))
    assert files.rows(files.read(excerpt)) == files.EXPECTED[:-1]


@pytest.mark.parametrize("name", ["LWD", "LWD (W/m2)", "LWD [W/m**2] (shaded)"])
def test_a_column_is_known_however_its_unit_is_written(name):
    reading = files.read(files.pangaea().replace("LWD [W/m**2]", name))
    assert (files.rows(reading), reading.notes) == (files.EXPECTED, ())


def test_a_column_of_unknown_name_gets_a_note_and_a_statistic_does_not():
    reading = files.read(files.pangaea().replace("LWD [", "LW down [").replace("LWU [", "LWU std dev ["))
    assert reading.notes == ("columns that were not read: 'lw down [w/m**2]'",)


def test_a_toolbox_table_has_long_names_and_no_description():
    text = "Station\tDate/Time\tLatitude\tLongitude\tShort-wave downward (GLOBAL) radiation [W/m**2]\n"
    text += "TST\t2021-06-15T12:00:00\t50\t-10\t610\n"
    reading = files.read(text, known=ReadContext())
    assert files.rows(reading, columns=("station_code", "time_utc", "swd_w_m2")) == [("TST", files.NOON, 610)]
    with pytest.raises(RejectedFileError, match=r"line 3: 'OTH' .* second station"):
        files.read(text + "OTH\t2021-06-15T12:01:00\t50\t-10\t610\n")


def test_a_synop_table_gives_observer_reports():
    table = "Date/Time\tTTT [°C]\tN [code]\tNh [code]\tCH [code]\n2021-06-15T12:00\t1.5\t7\t/\t2\n"
    table += "2021-06-15T15:00\t1\t\t\t\n"
    reading = files.read(files.pangaea(table, size=5))
    columns = ("site_code", "time_utc", "total_amount_code", "low_amount_code", "high_form_code")
    assert files.rows(reading, "observer_reports", columns) == [("TST", files.NOON, 7, None, 2)]
    assert reading.series == "TST SYNOP 2021-06"
    with pytest.raises(RejectedFileError, match=r"line 7: '70' .* not a SYNOP code"):
        files.read(files.pangaea(table.replace("\t7\t", "\t70\t"), size=5))


def test_upward_fluxes_alone_do_not_replace_the_months_basic_measurements():
    reading = files.read(files.pangaea("Date/Time\tLWU [W/m**2]\n2021-06-15T12:00\t410\n", size=1))
    assert (files.column(reading, "lwu_w_m2"), reading.series) == ([410], "TST upward radiation 2021-06")


def test_an_expanded_table_gives_ceilometer_rows():
    reading = files.read(files.pangaea("Date/Time\tCBH [m]\n2021-06-15T12:00\t850\n2021-06-15T12:01\t?90\n", size=2))
    assert files.rows(reading, "ceilometer_minutes", ("time_utc", "cloud_base_m")) == [(files.NOON, 850)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (files.pangaea("Date/Time\tO3 [DU]\n2021-06-15T12:00\t300\n", size=1), "no column holds radiation"),
        (files.pangaea().replace("Basic measurements", "Other measurements at 10 m"), "from a tower"),
    ],
)
def test_other_data_sets_are_rejected(text, message):
    with pytest.raises(RejectedFileError, match=message):
        files.read(text)
