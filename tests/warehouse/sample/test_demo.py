from skyhouse.warehouse.sample.demo import DEMO_SETTINGS, write_demo_sample
from tests.homes import load


def test_every_file_of_the_demo_loads_and_is_marked_as_simulated(tmp_path):
    paths = write_demo_sample(tmp_path / "sample")
    warehouse = load(tmp_path / "home", tmp_path / "sample", settings=DEMO_SETTINGS)
    files = warehouse.frame("from raw.source_files")
    assert not warehouse.load_result.rejections
    assert len(files) == len(paths)
    assert files.is_simulated.all()
    assert set(files.format) > {"bsrn_archive", "pangaea_tab", "noaa_gml_daily"}
