import pytest

from skyhouse.warehouse.errors import RejectedFileError
from tests.homes import load
from tests.lidar_files import PLACE, licel, read

TEXT_COPY = f"a2132514.300000 ;\n{' ; '.join(PLACE.split()[1:])}\n0 ; 1.5 ; 20.25\n"


def test_a_text_copy_and_a_molecular_reference_load_beside_the_original_without_rows(tmp_path):
    (folder := tmp_path / "night").mkdir()
    (folder / "a2132514.300000").write_bytes(licel())
    (folder / "copy.csv").write_text(TEXT_COPY)
    (folder / "sonde.txt").write_text("Height [m];Temperature [K];Pressure [hPa]\n800;290;925\n")
    warehouse = load(tmp_path / "home", folder, site="usp")
    assert (warehouse.load_result.loaded, len(warehouse.load_result.notes)) == (3, 2)
    assert warehouse.value("select count(*) from raw.lidar_signals") == 3


def test_a_text_copy_alone_is_refused_with_the_name_of_its_original():
    with pytest.raises(RejectedFileError, match=r"binary a2132514\.300000"):
        read(TEXT_COPY)


def test_a_profile_of_the_air_with_a_time_is_no_companion():
    assert read("time,alt,pres,temp\n2021-03-25 12:00,800,925,290\n") is None


def test_every_real_lidar_file_loads(real_data, tmp_path):
    assert load(tmp_path, real_data / "high_cloud/lidar", site="anywhere").load_result.rejections == []
