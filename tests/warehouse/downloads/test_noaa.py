"""The NOAA downloader, and through it what all HTTP downloads share."""

import gzip
import random
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from filelock import FileLock

from tests.warehouse.downloads.servers import LOGIN_PAGE, Reply, etag, noaa_day

PATH = "/baseline/spo/2021/spo21032.dat"
SAVED = "noaa/spo/2021/spo21032.dat"
DAY = noaa_day(minutes=1440)


@pytest.fixture
def fetch_day(fetch):
    return lambda **settings: [outcome.status for outcome in fetch("noaa", "SPO", "2021-02-01", **settings)]


def cut(content, after):
    return Reply(200, content, {"ETag": etag(content)}, cut_after=after)


@pytest.mark.parametrize(
    ("place", "path"),
    [
        ("BAR", "baseline/brw/2020/brw20366.dat"),
        ("spo", "baseline/spo/2020/spo20366.dat"),
        ("psu", "surfrad/psu/2020/psu20366.dat"),
    ],
)
def test_a_day_keeps_the_archives_name_and_an_absent_one_is_missing(web, fetch, saved, place, path):
    web.files[f"/{path}"] = DAY
    assert [outcome.status for outcome in fetch("noaa", place, "2020-12-31", "2021-01-01")] == ["new", "missing"]
    assert saved() == {"noaa/" + path.split("/", 1)[1]: DAY}


def test_days_after_today_are_not_asked_for(fetch):
    assert [outcome.name for outcome in fetch("noaa", "spo", "2026-06-14", "2030-01-01")] == [
        "spo26165.dat",
        "spo26166.dat",
    ]


def test_a_held_day_is_sent_again_only_once_corrected_or_deleted(web, fetch_day, saved, downloads):
    web.files[PATH] = DAY
    assert fetch_day() + fetch_day() == ["new", "unchanged"]
    assert web.bytes_sent == len(DAY)
    web.files[PATH] = corrected = noaa_day(value=2, minutes=1440)
    assert (fetch_day(), saved()) == (["updated"], {SAVED: corrected})
    (downloads / SAVED).unlink()
    assert fetch_day() == ["new"]


def test_a_server_without_etags_is_asked_by_date(web, fetch_day):
    changed = "Tue, 02 Feb 2021 03:00:00 GMT"
    web.files[PATH] = lambda request: Reply(200, DAY, {"Last-Modified": changed})
    assert fetch_day() + fetch_day() == ["new", "unchanged"]
    assert web.requests[-1].headers["If-Modified-Since"] == changed


def test_a_broken_transfer_resumes_in_the_next_run(web, fetch_day, saved):
    web.files[PATH], web.first[PATH] = DAY, [cut(DAY, 65_536)]
    assert (fetch_day(attempts=1), saved()) == (["failed"], {})
    assert (fetch_day(), saved()) == (["new"], {SAVED: DAY})
    assert web.bytes_sent == len(DAY)


@pytest.mark.parametrize("seed", range(8))
def test_cuts_at_any_point_never_splice_two_versions(web, fetch_day, saved, seed):
    rng = random.Random(seed)
    versions = [DAY, noaa_day(value=2, minutes=1440)]
    web.first[PATH] = [cut(rng.choice(versions), rng.randrange(len(DAY))) for _ in range(3)]
    web.files[PATH] = rng.choice(versions)
    assert (fetch_day(), saved()) == (["new"], {SAVED: web.files[PATH]})


@pytest.mark.parametrize(
    "answer",
    [
        Reply(416),
        Reply(206, DAY[5:], {"ETag": etag(DAY), "Content-Range": "bytes 5-9/*"}),
        Reply(206, noaa_day(2), {"ETag": '"other"', "Content-Range": "bytes 32768-40000/*"}),
    ],
    ids=["refused", "other range", "other version"],
)
def test_a_wrong_answer_to_a_range_starts_the_file_again(web, fetch_day, saved, answer):
    web.files[PATH], web.first[PATH] = DAY, [cut(DAY, 32_768), answer]
    assert (fetch_day(), saved()) == (["new"], {SAVED: DAY})


def test_a_body_compressed_on_the_way_is_saved_plain(web, fetch_day, saved):
    packed, headers = gzip.compress(DAY), {"ETag": etag(DAY), "Content-Encoding": "gzip"}
    web.first[PATH] = [Reply(200, packed, headers, cut_after=200), Reply(200, packed, headers)]
    assert (fetch_day(), saved()) == (["new"], {SAVED: DAY})
    assert "Range" not in web.requests[-1].headers


def test_pauses_double_and_honour_retry_after(web, fetch_day, pauses_s):
    in_an_hour = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    web.files[PATH] = DAY
    web.first[PATH] = [
        Reply(503),
        Reply(500),
        *(Reply(429, headers={"Retry-After": v}) for v in ("45", "?", in_an_hour)),
    ]
    assert fetch_day() == ["new"]
    assert pauses_s == [2, 4, 45, 16, pytest.approx(3600, abs=100)]


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (Reply(200, b"\n<html><title>GML</title>No such file</html>"), "missing"),
        (Reply(200, LOGIN_PAGE), "failed"),
        (Reply(200, b"Down for maintenance"), "failed"),
        (Reply(200, b""), "failed"),
        (Reply(200, DAY[:1000]), "failed"),
        (Reply(403), "failed"),
        (Reply(500), "failed"),
    ],
)
def test_what_is_not_data_never_replaces_a_good_file(web, fetch_day, saved, reply, status):
    web.files[PATH] = DAY
    fetch_day()
    web.files[PATH] = lambda request: reply
    assert (fetch_day(), saved()) == ([status], {SAVED: DAY})


def test_one_bad_day_does_not_stop_the_others(web, fetch):
    web.files = {PATH: lambda request: Reply(500), "/baseline/spo/2021/spo21033.dat": DAY}
    assert [outcome.status for outcome in fetch("noaa", "spo", "2021-02-01", "2021-02-02")] == ["failed", "new"]


def test_an_archive_that_is_down_is_left_alone_after_three_files(web, fetch):
    web.reply_to = lambda request: Reply(503)
    outcomes = fetch("noaa", "spo", "2021-01-01", "2021-12-31", attempts=2)
    assert len(web.requests) == 6
    assert "fetch again" in outcomes[-1].problem


def test_a_second_fetch_into_the_same_folder_is_refused(web, fetch, downloads):
    with FileLock(downloads / "noaa" / ".lock"):
        (outcome,) = fetch("noaa", "spo", "2021-02-01")
    assert "another fetch" in outcome.problem
    assert not web.requests


def test_real_daily_files_are_accepted(web, fetch_day, real_data):
    paths = [*(real_data / "radiation/noaa_gml_daily").glob("[bs][ru]*/*.dat")]
    assert paths
    for path in paths:
        web.files[PATH] = path.read_bytes()
        assert fetch_day()[0] in ("new", "updated")
