import pytest

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import Position
from tests.observer_files import gf1, isd_record, read, rows

FIXED_WIDTH = (
    isd_record("202101010000", gf1(6, 2, 8, high_flag=3))
    + isd_record("202101010020", gf1(0, 0, 99), "FM-15")
    + isd_record("202101010300", remarks=f"REMSYN026GF1{gf1(1, 1, 1)}")
)
CSV = """"STATION","DATE","LATITUDE","LONGITUDE","ELEVATION","NAME","REPORT_TYPE","GF1"
"99001099999","2021-01-01T00:00:00","60.5","-10.25","39.0","TOWN, XX","FM-12","06,99,1,02,1,06,1,00025,1,00,1,08,3"
"99001099999","2021-01-01T00:20:00","60.5","-10.25","39.0","TOWN, XX","FM-15","00,99,1,00,1,99,9,99999,9,99,9,99,9"
"99001099999","2021-01-01T03:00:00","60.5","-10.25","39.0","TOWN, XX","FM-12",
"""


@pytest.mark.parametrize("text", [FIXED_WIDTH, CSV])
def test_both_forms_give_the_synoptic_reports(text):
    reading = read(text)
    assert rows(reading) == [("2021-01-01 00:00", 6, 2, 8), ("2021-01-01 03:00", None, None, None)]
    assert rows(reading, "site_code", "high_form_flag")[0] == ("town", "3")
    assert reading.positions == (Position("town", 60.5, -10.25, 39),)


@pytest.mark.parametrize(
    "text",
    [
        isd_record("202101010000", gf1(0, 0, 99)),
        isd_record("202101010000", gf1(0, 0, 99), "FM-15"),
        CSV.replace("GF1", "GA1"),
    ],
)
def test_an_automatic_station_is_refused(text):
    with pytest.raises(RejectedFileError, match="automatic station"):
        read(text)
