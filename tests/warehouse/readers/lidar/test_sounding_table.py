from datetime import datetime

import pytest

from skyhouse.warehouse.errors import RejectedFileError
from tests.lidar_files import read, rows

TABLE = """,date_started_at,timestamp_started_at,alt_start,Cloud
0,2021-03-25 21:30:00+07:00,1616682600,8100.0,1
1,2021-03-26 07:00:00+07:00,1616716800,0.0,0
"""
EXPECTED = [
    {"site_code": "tomsk", "time_utc": datetime(2021, 3, 25, 14, 30), "has_high_cloud": True, "base_height_m": 8100},
    {"site_code": "tomsk", "time_utc": datetime(2021, 3, 26), "has_high_cloud": False, "base_height_m": 0},
]


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "\ufeffSoundings\r\n\r\n" + TABLE.upper().replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
        "date_started_at,alt_start,cloud\n25.03.2021 21:30,8100,TRUE\n26.03.2021 7:00,0,FALSE\n",
    ],
)
def test_saved_forms_give_the_same_rows(text):
    assert rows(text) == EXPECTED


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("8100.0,1", "8100.0,2", "line 2: '2' .* neither 0 nor 1"),
        ("8100.0", "8.1", "line 2: .* looks like km"),
        ("1616716800", "1616726800", "line 3: .* is not the time"),
    ],
)
def test_faults_are_named(old, new, message):
    with pytest.raises(RejectedFileError, match=message):
        read(TABLE.replace(old, new))
