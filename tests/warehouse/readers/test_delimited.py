from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.delimited import decode_text, find_header, read_table

CLEAN = "time,air temperature,note\n2021-03-25 14:30,-1.5,fog\n2021-03-26 00:00,,rime\n"
TIMES = [datetime(2021, 3, 25, 14, 30), datetime(2021, 3, 26)]
SEMICOLONS = CLEAN.replace(",", ";")


def column(*cells):
    return read_table("row;value\n" + "".join(f"{row};{cell}\n" for row, cell in enumerate(cells)), ["value"])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n , ,\n"),
        CLEAN.replace("fog", "fog,").replace("rime", "rime,"),
        CLEAN.replace("air temperature", " Air_Temperature "),
        CLEAN.replace("note\n", "note\nUTC,deg C,\n"),
        CLEAN.replace("fog\n", "fog\n# sensor cleaned\n----\ntime,air temperature,note\n"),
        CLEAN.replace(",,", ",NaN,").replace("-1.5", '"-1,5"'),
        CLEAN.replace(",fog", ', "fog" '),
        SEMICOLONS.replace("-1.5", "−1,5"),
        "Mast 2, spring\n\n" + SEMICOLONS,
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    table = read_table(text, ["time", "air temperature"])
    assert table.times("time").values.tolist() == TIMES
    assert table.numbers("air temperature").to_pylist() == [-1.5, None]
    assert table.text("NOTE").to_pylist() == ["fog", "rime"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
def test_text_is_decoded(encoding):
    text = "дата;Общее количество облачности\n2021-03-25;7\n"
    assert decode_text(text.encode(encoding)) == text


def test_accents_are_decoded_from_windows_text_and_late_in_a_file():
    assert decode_text("time;T [°C]\n1;2\n".encode("cp1252")) == "time;T [°C]\n1;2\n"
    assert decode_text(b"1,2\n" * 100_000 + "é".encode()).endswith("é")


@pytest.mark.parametrize(
    ("cells", "is_utc"),
    [
        (["25.03.2021 14:30", "26.03.2021"], False),
        (["25.03.21 14:30", "25.03.21 24:00"], False),
        (["25/03/2021 14:30:00", "26/03/2021 0:00:00"], False),
        (["3/25/21 2:30 PM", "3/26/21 12:00 AM"], False),
        (["2021/03/25 14:30", "2021/3/26 0:00"], False),
        (["25-Mar-2021 14:30", "26-Mar-2021 00:00"], False),
        (["March 25, 2021 14:30", "March 26, 2021"], False),
        (["202103251430", "20210326"], False),
        (["44280,6041667", "44281"], False),
        (["2021-03-25T14:30:00.000Z", "2021-03-26 00:00 UTC"], True),
        (["2021-03-25 20:30+06:00", "2021-03-26 07:00+07:00"], True),
        (["25.03.2021 11:00 -0330", "26.03.2021 01:00 +01"], True),
        (["1616682600", "1616716800"], True),
        (["1616682600000", "1616716800000"], True),
    ],
)
def test_spellings_of_a_time(cells, is_utc):
    times = column(*cells).times("value")
    assert (times.values.tolist(), times.is_utc) == (TIMES, is_utc)


def test_an_open_order_of_day_and_month_is_named_or_given():
    table = column("01/02/2021 00:00", "01/03/2021 00:00")
    with pytest.raises(RejectedFileError, match=r"line 2: '01/02/2021 00:00' .* order of day and month"):
        table.times("value")
    assert table.times("value", date_order="mdy").values[1] == datetime(2021, 1, 3)


@pytest.mark.parametrize("cell", ["2021-02-30 00:00", "2021-03-25 14:61", "", "total", "2021-03-25 14:30Z"])
def test_a_bad_time_is_rejected_with_its_line(cell):
    with pytest.raises(RejectedFileError, match=r"line 3: .* in column 'value'"):
        column("2021-03-25 14:29", cell).times("value")


@pytest.mark.parametrize("cell", ["12a", "inf", "1e999", "1,234", "1.2.3", "--1"])
def test_a_bad_or_ambiguous_number_is_rejected_with_its_line(cell):
    with pytest.raises(RejectedFileError, match=r"line 3: .* in column 'value'"):
        column("7", cell).numbers("value")


def test_other_cells_settle_what_a_comma_or_point_means():
    assert column("1,234", "0,5", "1 013,2").numbers("value").to_pylist() == [1.234, 0.5, 1013.2]
    with pytest.raises(RejectedFileError, match="decimals or thousands"):
        column("1.013", "0,5").numbers("value")


def test_lines_are_counted_past_titles_and_blank_rows():
    table = read_table("Title\n\nrow,amount\n1,3.0\n\n2,3.5\n", ["amount"])
    with pytest.raises(RejectedFileError, match=r"line 6: '3\.5' in column 'amount' is not a whole number"):
        table.integers("amount")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN[:-6], "line 3: 2 cells under 3"),
        (CLEAN.replace("-1.5", "-1,5"), "line 2: 4 cells under 3"),
        (CLEAN.replace("fog", '"fog'), "quoted cell"),
        (CLEAN.splitlines()[0], "no rows"),
        (CLEAN.replace("note", "Time"), "2 columns are named 'time'"),
        ("a,b\n1,2\n", "expected column names"),
    ],
)
def test_a_damaged_table_is_rejected(text, message):
    with pytest.raises(RejectedFileError, match=message):
        read_table(text, ["time"]).times("time")


def test_a_header_is_found_by_a_test_of_its_names():
    header = find_header('# WMO_ID=1\n"Local time in X";"T"\n', lambda names: names[0].startswith("local time"))
    assert (header.names, header.line, header.title) == (["local time in x", "t"], 2, "# WMO_ID=1\n")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.integers(0, len(CLEAN)), st.integers(0, 3), st.text('0123456789,;."#-: \r\n\0a²', max_size=4))
def test_garbled_text_is_read_or_rejected_without_a_traceback(start, length, noise):
    try:
        table = read_table(CLEAN[:start] + noise + CLEAN[start + length :], ["time", "air temperature"])
        assert len(table.times("time").values) == len(table.numbers("air temperature")) == len(table)
    except RejectedFileError:
        pass
