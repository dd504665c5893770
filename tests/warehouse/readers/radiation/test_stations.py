import pytest

from skyhouse.warehouse.errors import UnplacedFileError
from skyhouse.warehouse.readers.contract import Position, ReadContext
from tests.warehouse.readers.radiation import files

NEARBY = (Position("NBR", 50.01, -10.01),)
AT_BARROW = files.noaa().replace("50.00  -10.00", "71.32 -156.60")


@pytest.mark.parametrize(
    ("text", "name", "known", "code"),
    [
        (files.bsrn(), "abc0621.dat", ReadContext(site_option="OPT", loaded_stations=NEARBY), "ABC"),
        (files.bsrn(), "bsrn-ABC0621 (1).dat", ReadContext(), "ABC"),
        (files.noaa(), "surfrad_abc21166.dat", ReadContext(), "ABC"),
        (files.bsrn(), "data0621.dat", ReadContext(site_option="OPT", loaded_stations=NEARBY), "NBR"),
        (files.bsrn(), "jun2021.dat", ReadContext(site_option="opt"), "OPT"),
        (AT_BARROW, "brw21166.dat", ReadContext(), "BAR"),
        (AT_BARROW, "июнь.dat", ReadContext(), "BAR"),
        (files.qcrad(), "brw_20210615.qdat", ReadContext(), "BAR"),
    ],
)
def test_the_name_decides_then_the_position_then_the_option(text, name, known, code):
    assert files.read(text, name, known).positions[0].station_code == code


@pytest.mark.parametrize(
    ("text", "name", "option", "message"),
    [
        (files.bsrn(), "june.dat", None, "no known station is at latitude 50, longitude -10; load it with --site"),
        (files.bsrn(), "june.dat", "tomsk", "'tomsk' is not a station code"),
        (files.qcrad(), "abc_20210615.qdat", None, r"add \[sites.ABC\]"),
    ],
)
def test_a_file_of_no_known_station_is_unplaced(text, name, option, message):
    with pytest.raises(UnplacedFileError, match=message):
        files.read(text, name, ReadContext(site_option=option))
