import pytest

from skyhouse.warehouse.errors import RejectedFileError
from skyhouse.warehouse.readers.contract import InputFile
from tests.profile_files import read, study_profiles, study_reports

# Not in time order: the join is by row.
TIMES = ["2010-01-02 00:00:00", "2010-01-01 00:00:00", "2010-01-01 06:00:00", "2010-01-03 09:00:00"]
PART_1 = InputFile("era5_data_part1.parquet", study_profiles(4)[:2].to_parquet())
PART_2 = InputFile("era5_data_part2.parquet", study_profiles(4)[2:].to_parquet())
REPORTS = InputFile("k_data.csv", study_reports(TIMES))
DAMAGED = InputFile("other.csv", REPORTS.content[:-4])


def test_a_part_takes_the_times_of_its_rows_in_the_report_table():
    _, levels = read(PART_2.content, PART_2.name, [PART_2, DAMAGED, REPORTS, PART_1])
    at_5_km = levels[levels.height_above_ground_m == 5000]
    assert dict(zip(at_5_km.time_utc.astype(str), at_5_km.wind_speed_m_s, strict=True)) == {TIMES[2]: 2, TIMES[3]: 3}
    assert (len(levels), set(levels.site_code), set(at_5_km.temperature_c)) == (58, {"tomsk"}, {-10})
    assert levels.pressure_hpa.max() == pytest.approx(1013.25)


@pytest.mark.parametrize(
    ("siblings", "message"),
    [
        ([PART_1, DAMAGED], "no report table beside it has its 4 rows; other.csv was rejected"),
        ([REPORTS], "its 2 rows; k_data.csv has 4"),
        ([PART_1, REPORTS, InputFile("sorted.csv", study_reports(sorted(TIMES)))], "different times"),
    ],
)
def test_it_is_refused_without_one_report_table_of_its_length(siblings, message):
    with pytest.raises(RejectedFileError, match=message):
        read(PART_2.content, PART_2.name, siblings)
