import numpy as np
import pytest

from skyhouse.warehouse.model_store import ModelStore


def total(job):
    if job["values"].sum() < 0:
        raise KeyboardInterrupt
    return {"total.json": str(job["values"].sum() * job["factor"]).encode()}


def job(*values, factor=1):
    return {"values": np.array(values), "factor": factor}


@pytest.fixture
def ran():
    return []


@pytest.fixture
def store(tmp_path, ran):
    return ModelStore(tmp_path / "models", lambda function, jobs: (ran.append(j) or function(j) for j in jobs))


def test_only_changed_data_or_settings_are_trained_again(store, ran):
    first = store.train(total, [job(1, 2)])
    again = store.train(total, [job(1, 3), job(1, 2), job(1, 2, factor=2), job(1, 3)])
    assert [saved.files["total.json"] for saved in again] == [b"4", b"3", b"6", b"4"]
    assert again[1] == first[0]
    assert len(ran) == 3


def test_an_interrupted_batch_resumes(store, ran):
    with pytest.raises(KeyboardInterrupt):
        store.train(total, [job(1), job(-1), job(2)])
    ran.clear()
    store.train(total, [job(1), job(2)])
    assert [j["values"].tolist() for j in ran] == [[2]]


def test_a_failed_write_leaves_no_entry(store):
    with pytest.raises(FileNotFoundError):
        store.train(lambda _: {"model.json": b"{}", "no/such/folder": b""}, [1])
    assert list(store.folder.iterdir()) == []


def test_sweep_keeps_used_models_and_the_users_own_files(store):
    kept, _ = store.train(total, [job(1), job(2)])
    (store.folder / ".unfinished-abc").mkdir()
    (store.folder / "mine").mkdir()
    store.sweep({kept.key})
    assert {path.name for path in store.folder.iterdir()} == {kept.key, "mine"}
