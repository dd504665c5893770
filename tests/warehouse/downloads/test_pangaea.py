import pytest

from tests.warehouse.downloads.servers import LOGIN_PAGE, Reply, json_reply

TOKEN = "made-up-token"
BASIC = "Basic and other measurements of <b>radiation</b> at Neumayer Station"
SAVED = "pangaea/GVN/GVN_radiation_2015-06.tab"


def table(month="2015-06", station="GVN", value=1):
    header = f"/* DATA DESCRIPTION:\nCitation:\tMade up ({month})\nEvent(s):\t{station} (Test)\n*/\n"
    return f"{header}Date/Time\tSWD [W/m**2]\n{month}-01T00:00\t{value}\n".encode()


@pytest.fixture
def publish(web):
    """Adds a data set. The search gives two hits a page, however many are asked for."""
    hits = []

    def search(request):
        offset = int(request.query["offset"])
        return json_reply({"totalCount": len(hits), "results": hits[offset : offset + 2]})

    def publish(number, title, content):
        hits.insert(0, {"URI": f"doi:10.1594/PANGAEA.{number}", "html": f"<a>Author (2016): {title}</a>"})
        web.files[f"/10.1594/PANGAEA.{number}"] = content

    web.files["/search"] = search
    return publish


@pytest.fixture
def fetch_june(fetch):
    return lambda **settings: fetch("pangaea", "gvn", "2015-06-01", **settings)[0]


def test_only_monthly_radiation_tables_are_taken_from_the_search(publish, fetch, saved):
    publish(10, f"{BASIC} (2015-06)", table())
    publish(11, "Ultra-violet measurements of radiation at Neumayer Station (2015-06)", b"other")
    publish(12, f"{BASIC} (1992-04 et seq)", b"series")
    outcomes = fetch("pangaea", "gvn", "2015-06-01", "2015-07-31")
    assert [outcome.status for outcome in outcomes] == ["new", "missing"]
    assert saved() == {SAVED: table()}


def test_a_month_is_downloaded_again_only_under_a_newer_doi(web, publish, fetch_june, saved):
    publish(999, f"{BASIC} (2015-06)", table())
    assert [fetch_june().status, fetch_june().status] == ["new", "unchanged"]
    assert [request.path for request in web.requests].count("/10.1594/PANGAEA.999") == 1
    publish(1000, f"{BASIC} (2015-06)", table(value=2))
    assert (fetch_june().status, saved()) == ("updated", {SAVED: table(value=2)})


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (Reply(401), "PANGAEA_TOKEN"),
        (Reply(200, LOGIN_PAGE), "PANGAEA_TOKEN"),
        (Reply(200, b"<html>Landing page</html>"), "not saved"),
        (Reply(200, table()[:-3]), "not saved"),
        (Reply(200, table(month="2015-07")), "GVN for 2015-06"),
        (Reply(200, table(station="NYA")), "GVN for 2015-06"),
    ],
)
def test_anything_but_the_months_table_is_a_failure(publish, fetch_june, saved, reply, advice):
    publish(10, f"{BASIC} (2015-06)", lambda request: reply)
    outcome = fetch_june()
    assert (outcome.status, saved()) == ("failed", {})
    assert advice in outcome.problem


@pytest.mark.parametrize("reply", [Reply(200, LOGIN_PAGE), json_reply({"hits": []}), Reply(404)])
def test_a_broken_search_is_a_failure_not_a_missing_month(web, fetch_june, reply):
    web.first["/search"] = [reply]
    assert fetch_june().status == "failed"


def test_the_token_does_not_follow_a_redirect(web, other_web, publish, fetch_june, monkeypatch):
    monkeypatch.setenv("PANGAEA_TOKEN", f"{TOKEN}\n")
    other_web.files["/table"] = table()
    publish(10, f"{BASIC} (2015-06)", lambda request: Reply(302, headers={"Location": f"{other_web.url}/table"}))
    assert fetch_june().status == "new"
    assert web.requests[-1].headers["Authorization"] == f"Bearer {TOKEN}"
    assert TOKEN not in str(other_web.requests[0].headers)


def test_a_real_export_is_accepted(publish, fetch, real_data):
    content = (real_data / "radiation/pangaea_tab/SPO_radiation_2017-04.tab").read_bytes()
    publish(879182, content.decode().splitlines()[1], content)
    assert [outcome.status for outcome in fetch("pangaea", "SPO", "2017-04-01")] == ["new"]
