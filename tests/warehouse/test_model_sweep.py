import os

from skyhouse.warehouse.database import open_published
from skyhouse.warehouse.model_sweep import sweep_models
from tests.homes import load


def test_only_old_models_that_no_table_names_are_deleted(tmp_path):
    warehouse = load(tmp_path)
    listed, forgotten, recent = (digit * 24 for digit in "abc")
    warehouse.execute(f"""
        create schema marts;
        create table marts."An analyst's ""best"" models" as select '{listed}' as model_key
    """)
    for key in (listed, forgotten, recent):
        (warehouse.home.models / key).mkdir(parents=True)
        if key != recent:
            os.utime(warehouse.home.models / key, (0, 0))

    with open_published(warehouse.home) as connection:
        sweep_models(connection, warehouse.home)

    assert sorted(entry.name for entry in warehouse.home.models.iterdir()) == [listed, recent]
