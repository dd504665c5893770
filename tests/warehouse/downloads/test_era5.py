"""The real cdsapi client against a stand-in for the Climate Data Store."""

import json
import logging
from datetime import date

import pytest

from tests.warehouse.downloads.servers import Reply, json_reply

KEY = "made-up-key"
PROCESS = "/retrieve/v1/processes/reanalysis-era5-pressure-levels"
SUBMIT = f"{PROCESS}/execution"


class DataStore:
    def __init__(self, web):
        self.web = web
        self.jobs_web = web
        self.most_days = 31
        self.accepted = []
        web.files |= {PROCESS: lambda request: json_reply({}), SUBMIT: self.submit}

    def submit(self, request):
        inputs = json.loads(request.body)["inputs"]
        if len(inputs["day"]) > self.most_days:
            return json_reply({"title": "cost limits exceeded", "detail": "Your request is too large"}, 403)
        self.accepted.append(inputs)
        job = f"/jobs/{len(self.accepted)}"
        content = b"\x89HDF" + job.encode()
        asset = {"href": f"{job}/file", "file:size": len(content)}
        self.jobs_web.files |= {
            job: lambda request: json_reply({"status": "successful"}),
            f"{job}/results": lambda request: json_reply({"asset": {"value": asset}}),
            f"{job}/file": content,
        }
        return json_reply({"links": [{"rel": "monitor", "href": self.jobs_web.url + job}]})

    @property
    def days(self):
        return [f"{job['year'][0]}-{job['month'][0]}-{day}" for job in self.accepted for day in job["day"]]


@pytest.fixture(autouse=True)
def store(web, monkeypatch):
    monkeypatch.setenv("CDSAPI_KEY", KEY)
    return DataStore(web)


def by_name(outcomes):
    return {outcome.name.removeprefix("era5_").removesuffix(".nc"): outcome.status for outcome in outcomes}


def test_each_month_is_one_request_around_the_site(store, fetch, saved):
    fetch("era5", "tomsk", "2020-01-30", "2020-02-29")
    assert sorted(saved()) == ["era5/tomsk/era5_2020-01-30_2020-01-31.nc", "era5/tomsk/era5_2020-02-01_2020-02-29.nc"]
    request = store.accepted[0]
    assert (request["day"], request["area"]) == (["30", "31"], [56.5, 84.75, 56.25, 85.0])
    assert [len(request[key]) for key in ("variable", "pressure_level", "time")] == [6, 27, 8]


def test_a_request_that_is_too_large_is_halved_and_the_size_remembered(web, store, fetch):
    store.most_days = 8
    assert set(by_name(fetch("era5", "tomsk", "2021-01-01", "2021-02-28")).values()) == {"new"}
    assert store.days == [f"2021-{month:02}-{day:02}" for month, n in ((1, 31), (2, 28)) for day in range(1, n + 1)]
    assert [request.path for request in web.requests].count(SUBMIT) == 2 + 4 + 4


def test_halving_ends_at_one_day(store, fetch):
    store.most_days = 0
    (outcome,) = fetch("era5", "tomsk", "2021-01-01", "2021-01-31")
    assert "cost limits exceeded" in outcome.problem


def test_only_days_not_yet_held_are_requested(store, fetch):
    fetch("era5", "tomsk", "2021-01-10", "2021-01-20")
    assert by_name(fetch("era5", "tomsk", "2021-01-01", "2021-01-31")) == {
        "2021-01-01_2021-01-09": "new",
        "2021-01-10_2021-01-20": "unchanged",
        "2021-01-21_2021-01-31": "new",
    }
    assert len(store.days) == 31


def test_a_month_is_completed_and_later_replaced_by_final_data(fetch):
    def june(today):
        return by_name(fetch("era5", "tomsk", "2026-06-01", "2026-06-30", today=today))

    first, second = "2026-06-01_2026-06-09", "2026-06-10_2026-06-30"
    assert june(date(2026, 6, 15)) == {first: "new", "2026-06-10_2026-06-15": "missing"}
    assert june(date(2026, 7, 15)) == {first: "unchanged", second: "new"}
    assert june(date(2026, 12, 1)) == {first: "updated", second: "updated"}
    assert june(date(2027, 12, 1)) == {first: "unchanged", second: "unchanged"}


def test_a_moved_site_is_fetched_again_and_the_area_stays_on_the_globe(store, fetch):
    fetch("era5", "tomsk", "2021-01-01")
    sites = {"tomsk": {"latitude": 90, "longitude": 180, "elevation_m": 0}}
    assert fetch("era5", "tomsk", "2021-01-01", sites=sites)[0].status == "updated"
    assert store.accepted[-1]["area"] == [90, 179.75, 89.75, 180]


def test_a_busy_service_is_waited_for_without_queueing_twice(web, store, fetch, pauses_s):
    web.first[SUBMIT] = [Reply(429, headers={"Retry-After": "90"})]
    web.first["/jobs/1"] = [Reply(502)]
    assert fetch("era5", "tomsk", "2021-01-01")[0].status == "new"
    assert (pauses_s, len(store.accepted)) == ([90, 2], 1)


@pytest.mark.parametrize(
    ("path", "reply"),
    [
        ("/jobs/1", json_reply({"status": "dismissed"})),
        ("/jobs/1", Reply(200, b"<html>Maintenance</html>")),
        ("/jobs/1", json_reply([])),
        ("/jobs/1/file", Reply(200, b"\x89HDF")),
        ("/jobs/1/file", Reply(404)),
    ],
)
def test_a_failed_piece_does_not_stop_the_next(web, fetch, saved, path, reply):
    web.first[path] = [reply]
    assert [outcome.status for outcome in fetch("era5", "tomsk", "2021-01-31", "2021-02-01")] == ["failed", "new"]
    assert len(saved()) == 1


def test_the_key_of_cdsapirc_reaches_no_message_or_log(web, fetch, monkeypatch, tmp_path, caplog, capsys):
    monkeypatch.delenv("CDSAPI_KEY")
    (tmp_path / "cdsapirc").write_text(f"url: {web.url}\nkey: {KEY}\n")
    web.first[SUBMIT] = [json_reply({"title": f"required licences not accepted by {KEY}"}, 403)]
    with caplog.at_level(logging.DEBUG):
        (outcome,) = fetch("era5", "tomsk", "2021-01-01", "2021-12-31")
    assert web.requests[-1].headers["PRIVATE-TOKEN"] == KEY
    assert "accept the ERA5 licence" in outcome.problem
    assert KEY not in outcome.problem + caplog.text + str(capsys.readouterr())


def test_the_key_follows_neither_redirects_nor_links(web, other_web, store, fetch):
    store.jobs_web = other_web
    other_web.files["/moved"] = b"{}"
    web.first["/catalogue/v1/messages"] = [Reply(302, headers={"Location": f"{other_web.url}/moved"})]
    assert fetch("era5", "tomsk", "2021-01-01")[0].status == "new"
    assert {"/moved", "/jobs/1"} <= {request.path for request in other_web.requests}
    assert not any(KEY in str(request.headers) for request in other_web.requests)


@pytest.mark.parametrize(("place", "key", "advice"), [("oslo", KEY, "[sites.oslo]"), ("tomsk", "", "CDSAPI_KEY")])
def test_what_is_not_set_up_is_named_before_connecting(web, fetch, monkeypatch, place, key, advice):
    monkeypatch.setenv("CDSAPI_KEY", key)
    (outcome,) = fetch("era5", place, "2021-01-01")
    assert advice in outcome.problem
    assert not web.requests
