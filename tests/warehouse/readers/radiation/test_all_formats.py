"""What holds for every format: right values however the file was saved, and no misreading of a damaged one."""

import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.radiation import READERS
from skyhouse.warehouse.readers.radiation.minutes import QUANTITIES
from skyhouse.warehouse.sample.radiation import write_radiation
from skyhouse.warehouse.simulated_mark import SIMULATED_MARK
from tests.warehouse.readers.radiation import files

TEXTS = {
    "bsrn": files.bsrn(),
    "pangaea": files.pangaea(),
    "noaa": files.noaa(),
    "qcrad": files.qcrad(),
    "csv": files.station_csv(),
}
every_format = pytest.mark.parametrize("kind", TEXTS)
seeded = settings(derandomize=True, max_examples=150, deadline=None)


def read(text):
    return files.read(text, known=files.context("TST"))


@every_format
@pytest.mark.parametrize(
    "save",
    [
        str,
        str.lower,
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text + "\x1a",
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.encode("cp1252"),
    ],
)
def test_values_are_the_same_however_the_file_was_saved(kind, save):
    reading = read(save(TEXTS[kind]))
    assert files.rows(reading) == files.EXPECTED
    assert set(files.column(reading, "station_code")) == {"TST"}
    assert not reading.is_simulated


@pytest.mark.parametrize("kind", ["pangaea", "noaa", "qcrad", "csv"])
def test_the_last_line_needs_no_line_end(kind):
    assert files.rows(read(TEXTS[kind].rstrip())) == files.EXPECTED


@pytest.mark.parametrize(("right", "garbled"), [("617", "6²7"), (":07", ":¹7")])
def test_a_superscript_is_not_a_digit(right, garbled):
    with pytest.raises(RejectedFileError, match="line 9"):
        read(TEXTS["csv"].replace(right, garbled))


def assert_rejected_or_true(text):
    true_rows = {time: dict(zip(QUANTITIES, values, strict=True)) for time, *values in files.EXPECTED}
    with suppress(RejectedFileError):
        for row in read(text).tables["radiation_minutes"].to_pylist():
            assert all(row.get(name) in (None, value) for name, value in true_rows[row["time_utc"]].items())


@every_format
def test_a_file_cut_anywhere_is_rejected_or_gives_only_true_values(kind):
    text = TEXTS[kind]
    # Nothing betrays a cut within the very last number of a CSV file of under ten rows.
    early_cuts = [at for at in range(0, len(text), 17) if kind != "csv" or "\n" not in text[at : at + 4]]
    for length in [*early_cuts, *range(len(text) - 100, len(text))]:
        assert_rejected_or_true(text[:length])


@every_format
@seeded
@given(
    where=st.integers(0, 10_000),
    noise=st.binary(min_size=1, max_size=4).map(lambda b: bytes(c | 128 for c in b))
    | st.sampled_from([b"x", b"\0", b"!", b'"', b"*x"]),
)
def test_garbled_bytes_are_rejected_or_harmless(kind, where, noise):
    content = TEXTS[kind].encode()
    start = where % len(content)
    assert_rejected_or_true(content[:start] + noise + content[start + len(noise) :])


@every_format
@seeded
@given(where=st.integers(0, 10_000), length=st.integers(0, 300), noise=st.text("0123456789 .-,\t\n*", max_size=25))
def test_no_edit_causes_a_traceback(kind, where, length, noise):
    start = where % len(TEXTS[kind])
    with suppress(RejectedFileError):
        times = files.column(read(TEXTS[kind][:start] + noise + TEXTS[kind][start + length :]), "time_utc")
        assert times == sorted(set(times))


@pytest.mark.parametrize("kind", ["bsrn", "noaa", "qcrad"])
@pytest.mark.parametrize("wrong", ["67", "6177", "6 7", "6-7", "6.1.", "nan"])
def test_a_lost_or_added_character_in_aligned_rows_is_rejected_with_its_line(kind, wrong):
    line = TEXTS[kind][: TEXTS[kind].index("617")].count("\n") + 1
    with pytest.raises(RejectedFileError, match=f"line {line}: .* download it again"):
        read(TEXTS[kind].replace("617", wrong))


@pytest.mark.parametrize("kind", ["bsrn", "noaa", "qcrad"])
def test_rows_need_not_be_aligned(kind):
    text = "".join(" ".join(line.split()) + "\n" for line in TEXTS[kind].splitlines())
    assert files.rows(read(text)) == files.EXPECTED


@pytest.mark.parametrize("kind", ["pangaea", "noaa", "qcrad", "csv"])
def test_a_repeated_row_counts_once_unless_it_disagrees(kind):
    text = TEXTS[kind]
    last_row, last_line = text.splitlines(keepends=True)[-1], text.count("\n")
    assert files.rows(read(text + last_row)) == files.EXPECTED
    with pytest.raises(RejectedFileError, match=f"line {last_line + 1}: the minute of line {last_line} comes again"):
        read(text + last_row.replace("621", "622"))


@pytest.mark.parametrize("file_format", ["bsrn_archive", "pangaea_tab", "noaa_gml_daily"])
@pytest.mark.parametrize("step_minutes", [1, 2, 3, 5])
def test_simulated_files_keep_their_mark_and_step(tmp_path, file_format, step_minutes):
    (path,) = write_radiation(
        tmp_path, "XNY", "2019-06-01", "2019-06-01", file_format=file_format, step_minutes=step_minutes, gaps=False
    )
    reading = files.read_real(path)
    assert reading.is_simulated
    assert SIMULATED_MARK not in (reading.positions[0].station_name or "")
    assert files.column(reading, "step_minutes") == [step_minutes] * (1440 // step_minutes)


def test_the_most_original_source_has_precedence():
    formats = [reader.format for reader in sorted(READERS, key=lambda reader: -reader.precedence)]
    assert formats == ["bsrn_archive", "pangaea_tab", "noaa_gml_daily", "noaa_qcrad", "station_csv"]


def test_the_readers_import_no_heavy_library():
    check = "import sys, skyhouse.warehouse.readers.radiation\n"
    check += "sys.exit(bool({'numba', 'pvlib', 'scipy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
