"""Cut or garbled files are rejected, or give only reports that the whole file holds."""

import random

import pytest

from skyhouse.warehouse.errors import RejectedFileError
from tests import observer_files as files

HOURS = (0, 3, 6, 9)
SAMPLES = {
    "synop": files.BULLETIN,
    "ogimet": "".join(f"99001,2021,02,01,{hour:02},00,AAXX 01{hour:02}1 99001 11470 70303 85971=\n" for hour in HOURS),
    "rihmi": files.RIHMI_RECORDS,
    "rihmi_separated": "".join(f"99001;2021;1;1;{hour};-1.5;10;12;5\n" for hour in HOURS),
    "study": f"timestamp,date,HLC,{files.AMOUNT}\n"
    + "".join(f"{1609459200 + 3600 * hour},2021-01-01 {hour:02}:00:00,1,10\n" for hour in HOURS),
    "rp5": files.rp5_export(
        *((f"11.02.2021 {hour:02}:00", "100%.", "70 – 80%.", "Cirrostratus covering the whole sky.") for hour in HOURS)
    ),
    "isd": "".join(files.isd_record(f"20210101{hour:02}00", files.gf1(6, 2, 8)) for hour in HOURS),
    "isd_csv": "STATION,DATE,REPORT_TYPE,GF1\n"
    + "".join(
        f'99001099999,2021-01-01T{hour:02}:00:00,FM-12,"06,99,1,02,1,06,1,00025,1,00,1,08,1"\n' for hour in HOURS
    ),
}


def reports_or_none(content):
    try:
        reading = files.read(content, siblings={"fld7.txt": files.field_list()}, within=files.context(option="town"))
    except RejectedFileError:
        return set()
    return set(files.rows(reading)) if reading and reading.tables else set()


@pytest.mark.parametrize("name", SAMPLES)
def test_a_cut_file_is_never_misread(name):
    content = SAMPLES[name].encode()
    whole = reports_or_none(content)
    assert whole
    for length in random.Random(1).sample(range(len(content)), 40) + list(range(len(content) - 45, len(content))):
        assert reports_or_none(content[:length]) <= whole, content[:length]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_garbled_file_is_never_misread(name):
    """A digit that turns into another cannot be noticed, so bytes turn into others than digits."""
    content = SAMPLES[name].encode()
    whole = reports_or_none(content)
    generator = random.Random(2)
    for _ in range(100):
        garbled = bytearray(content)
        garbled[generator.randrange(len(content))] = generator.choice(b"\x00\x07\xff\xd0x?~")
        assert reports_or_none(bytes(garbled)) <= whole, garbled
