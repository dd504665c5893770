import gzip
import hashlib
import io
import os
import random
import shutil
import sys
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from skyhouse.warehouse.database import open_for_writing
from skyhouse.warehouse.errors import RejectedFileError, SkyhouseError
from skyhouse.warehouse.loading import reading
from skyhouse.warehouse.loading.deliveries import members_of
from skyhouse.warehouse.loading.removal import remove
from skyhouse.warehouse.sample.radiation import write_radiation
from tests.homes import load

MINUTES = "select count(*) from raw.radiation_minutes"
LEDGER = "select * from raw.source_files order by file_id"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    [path] = write_radiation(tmp_path_factory.mktemp("sample"), "XNY", "2019-04-01", "2019-04-02", gaps=False)
    return path


@pytest.fixture
def folder(tmp_path, sample):
    (tmp_path / "in").mkdir()
    shutil.copy(sample, tmp_path / "in")
    return tmp_path / "in"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_loading_twice_or_loading_a_copy_changes_nothing(tmp_path, folder, sample):
    warehouse = load(tmp_path / "home", folder)
    ledger = warehouse.rows(LEDGER)
    shutil.copy(sample, folder / f"copy of {sample.name}")

    again = load(tmp_path / "home", folder).load_result

    assert (again.loaded, again.unchanged) == (0, 2)
    assert warehouse.rows(LEDGER) == ledger
    assert warehouse.value(MINUTES) == 2880
    assert warehouse.value("select sha256 from raw.source_files") == hashlib.sha256(sample.read_bytes()).hexdigest()


@pytest.mark.parametrize(
    "pack",
    [
        lambda name, content: (f"{name}.GZ", gzip.compress(content)),
        lambda name, content: ("months.zip", zipped({f"a/b/{name}": content, "__MACOSX/._x": b"x", "README": b"x"})),
        lambda name, content: ("no_suffix", zipped({f"{name}.gz": gzip.compress(content)})),
    ],
    ids=["gzip", "zip", "gzip in zip"],
)
def test_a_packed_file_gives_the_same_rows(tmp_path, sample, pack):
    name, content = pack(sample.name, sample.read_bytes())
    (tmp_path / name).write_bytes(content)
    rows = "select * exclude (file_id) from raw.radiation_minutes order by time_utc"

    packed = load(tmp_path / "packed", tmp_path / name)

    assert packed.load_result.rejections == []
    assert packed.rows(rows) == load(tmp_path / "plain", sample).rows(rows)


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("xny0519.dat", lambda content: content[:100_017], r"line \d+: "),
        ("xny0519.dat.gz", lambda content: gzip.compress(content)[:9_000], r"line \d+: the gzip data are cut short"),
        ("months.zip", lambda content: zipped({"xny0519.dat": content})[:9_000], "the zip is cut short"),
        ("notes.txt", lambda content: b"Buy milk.\n", "line 1: not recognised"),
        ("xny0519.dat", lambda content: b"", "line 1: the file is empty"),
        ("xny0519.dat", lambda content: b"<!DOCTYPE html><title>Log in</title>", "line 1: a web page"),
        ("book.xlsx", lambda content: zipped({"[Content_Types].xml": b"<x/>"}), "a workbook"),
        ("huge.gz", lambda content: gzip.compress(bytes(2**20)) * 100, "too large"),
        ("huge.zip", lambda content: zipped({"huge.dat": bytes(70 * 2**20)}), "too large"),
    ],
)
def test_a_bad_file_is_rejected_whole_and_the_others_load(tmp_path, folder, sample, name, spoil, cause):
    (folder / name).write_bytes(spoil(sample.read_bytes()))

    warehouse = load(tmp_path / "home", folder)

    [rejection] = warehouse.load_result.rejections
    assert name in rejection
    assert warehouse.value("select regexp_matches(message, ?) from raw.source_files where is_rejected", cause)
    assert warehouse.value(MINUTES) == 2880


def test_a_rejection_ends_when_the_file_is_mended(tmp_path, folder, sample):
    (folder / sample.name).write_bytes(sample.read_bytes()[:100_017])
    assert load(tmp_path / "home", folder).load_result.rejections
    shutil.copy(sample, folder)

    assert load(tmp_path / "home", folder).rows("select is_rejected from raw.source_files") == [(False,)]


def test_a_rejection_ends_when_the_file_is_gone_or_its_zip_is_mended(tmp_path, folder, sample):
    archive = zipped({sample.name: sample.read_bytes()})
    (folder / "months.zip").write_bytes(archive[:9_000])
    (folder / "notes.txt").write_text("Buy milk.")
    assert len(load(tmp_path / "home", folder).load_result.rejections) == 2
    (folder / "months.zip").write_bytes(archive)
    (folder / "notes.txt").unlink()

    assert load(tmp_path / "home", folder).rows("select is_rejected from raw.source_files") == [(False,)]


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_garbled_zip_is_rejected_or_read_rightly(tmp_path, method):
    chance, content = random.Random(method), b"1 2 3\n" * 50
    whole = zipped({"Томск.dat": content}, method)
    for number in range(300):
        garbled = bytearray(whole)
        garbled[chance.randrange(4, len(whole))] = chance.randrange(256)
        (path := tmp_path / f"{number}.zip").write_bytes(garbled)
        for delivery in members_of(path):
            with suppress(RejectedFileError):
                assert delivery.unpack().content == content


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS allows only UTF-8 names")
def test_names_that_are_not_utf_8_load_and_are_found_again(tmp_path, sample):
    folder = tmp_path / os.fsdecode("Томск".encode("cp1251"))
    folder.mkdir()
    shutil.copy(sample, folder / f"{folder.name} {sample.name}")
    assert load(tmp_path / "home", folder).value(MINUTES) == 2880

    warehouse = load(tmp_path / "home", settings="[sites.other]\nlatitude = 1\nlongitude = 2\nelevation_m = 3")

    assert warehouse.load_result.loaded == 1
    assert warehouse.value("select file_name from raw.source_files") == r"\xd2\xee\xec\xf1\xea xny0419.dat"


def test_a_folder_that_cannot_be_listed_does_not_stop_the_others(tmp_path, folder, monkeypatch):
    (folder / "private").mkdir()
    iterdir = Path.iterdir
    # File modes would not do: they do not bind root.
    monkeypatch.setattr(Path, "iterdir", lambda path: iterdir(path / "absent" if path.name == "private" else path))

    warehouse = load(tmp_path / "home", folder)

    [rejection] = warehouse.load_result.rejections
    assert "private: cannot be opened" in rejection
    assert warehouse.value(MINUTES) == 2880


def test_another_home_below_the_folder_is_no_input(tmp_path, folder):
    load(folder / "demo", *write_radiation(folder / "demo" / "sample", "XML", "2019-04-01", "2019-04-01"))

    result = load(tmp_path / "home", folder).load_result

    assert result.loaded == 1
    assert f"Passed over {folder / 'demo'}: the home of another warehouse." in result.notes


def test_strays_are_passed_over_and_the_home_is_no_input(folder):
    for name in ("README.txt", ".DS_Store", "plot.PNG"):
        (folder / name).write_bytes(b"not data")
    load(folder / "home", folder, settings="")

    result = load(folder / "home", folder).load_result

    assert result.rejections == []
    assert len([note for note in result.notes if note.startswith("Passed over")]) == 3


def test_a_missing_path_stops_the_load(tmp_path):
    with pytest.raises(SkyhouseError, match="nowhere: there is no such file"):
        load(tmp_path / "home", tmp_path / "nowhere")


def test_a_new_reader_version_reads_known_files_again(tmp_path, folder, monkeypatch):
    load(tmp_path / "home", folder)
    reader = reading.READERS_BY_FORMAT["bsrn_archive"]
    monkeypatch.setitem(reading.READERS_BY_FORMAT, "bsrn_archive", replace(reader, version=reader.version + 1))

    warehouse = load(tmp_path / "home")

    assert warehouse.load_result.loaded == 1
    assert warehouse.value(MINUTES) == 2880


def test_rows_stay_when_their_file_is_gone(tmp_path, folder):
    load(tmp_path / "home", folder)
    shutil.rmtree(folder)

    warehouse = load(tmp_path / "home", settings="[sites.other]\nlatitude = 1\nlongitude = 2\nelevation_m = 3")

    assert warehouse.value(MINUTES) == 2880
    assert "no longer where they were" in warehouse.load_result.notes[0]


@pytest.mark.parametrize("removal", [(["xny0419.dat"], []), ([], ["XNY"])], ids=["file", "station"])
def test_what_was_removed_returns_only_when_named(tmp_path, folder, sample, removal):
    warehouse = load(tmp_path / "home", folder)
    with open_for_writing(warehouse.home.database, "1GB") as connection:
        remove(connection, *removal)

    assert load(tmp_path / "home", folder).value(MINUTES) == 0
    assert load(tmp_path / "home", folder / sample.name).value(MINUTES) == 2880
