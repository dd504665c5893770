from datetime import datetime

import pytest

from skyhouse.warehouse.errors import RejectedFileError
from tests.lidar_files import read, rows

TIMES = ("2021-03-25 14:30", "2021-03-25 14:35")
HEIGHTS = range(300, 900, 30)


def long(header="time_utc,height_m,signal", row="{time},{height},{signal}", heights=HEIGHTS):
    lines = [
        row.format(time=time, height=height, km=height / 1000, asl=height + 141, signal=height + index + 0.5)
        for index, time in enumerate(TIMES)
        for height in heights
    ]
    return "\n".join([header, *lines, ""])


def test_rows_become_profiles():
    first, second = rows(long("time,height,Signal 355 nm,M44", "{time},{height},{signal},-0.5"))
    assert (first["time_utc"], second["time_utc"]) == (datetime(2021, 3, 25, 14, 30), datetime(2021, 3, 25, 14, 35))
    assert (first["first_range_m"], first["range_step_m"], first["wavelength_nm"]) == (300, 30, 355)
    assert second["signal"] == [height + 1.5 for height in HEIGHTS]
    assert second["m44"] == [-0.5] * 20


@pytest.mark.parametrize(
    "text",
    [
        long().replace(",", ";").replace(".", ","),
        long(heights=HEIGHTS[::-1]),
        long("Range [km],Counts,Timestamp", "{km},{signal},{time}Z"),
        long("date,time,altitude_asl_m,power", "{time},{asl},{signal}").replace(" ", ","),
        long("local_time,height,signal").replace(" 14:", " 21:"),
        f"height_m,{','.join(TIMES)}\n" + "".join(f"{h},{h + 0.5},{h + 1.5}\n" for h in HEIGHTS),
        f"time,{','.join(map(str, HEIGHTS))}\n"
        + "".join(f"{time},{','.join(str(h + i + 0.5) for h in HEIGHTS)}\n" for i, time in enumerate(TIMES)),
    ],
)
def test_layouts_and_spellings_give_the_same_profiles(text):
    assert rows(text) == rows(long())


@pytest.mark.parametrize(
    ("name", "value", "kind"),
    [
        ("range_corrected_signal", "5", "range_corrected"),
        ("attenuated_backscatter", "2e-6", "attenuated_backscatter"),
        ("attenuated_backscatter", "2", "range_corrected"),
    ],
)
def test_the_column_name_tells_the_kind_of_signal(name, value, kind):
    assert rows(long(f"time,range,{name}", "{time},{height}," + value))[0]["kind"] == kind


def test_missing_rows_and_fill_values_stay_gaps():
    text = long().replace(f"{TIMES[0]},330,330.5\n", "").replace("390.5", "-9999")
    assert rows(text)[0]["signal"][:5] == [300.5, None, 360.5, None, 420.5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (long("time,altitude,signal"), "above ground or sea level"),
        (long(row="{time},{km},{signal}"), "height_km"),
        (long() + f"{TIMES[1]},300,7\n", "two signals .* 300 m"),
        (long().replace(",330,", ",343,"), "not evenly spaced"),
        (long("time,height,signal 355,signal 532", "{time},{height},1,2"), "keep one"),
        (long("time,height,signal,m44", "{time},{height},1,-40"), "m44"),
        (long()[:-30], "cut short"),
    ],
)
def test_doubtful_files_are_refused(text, message):
    with pytest.raises(RejectedFileError, match=message):
        read(text)


def test_a_table_of_pressures_is_not_taken_for_a_lidars():
    assert read(long("time,z,p")) is None
