import os
import socket
from datetime import date

import pytest

from skyhouse.warehouse.downloads.credentials import Credentials
from skyhouse.warehouse.downloads.orders import fill
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.settings.fetch import Order
from tests.warehouse.downloads.servers import HOST, local_addresses, web_server


@pytest.fixture(autouse=True)
def no_live_services(monkeypatch, tmp_path):
    """Fail before any name lookup or connection beyond 127.0.0.1, and hide the developer's logins and proxies."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith(("BSRN_", "PANGAEA_", "CDSAPI_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("CDSAPI_RC", str(tmp_path / "cdsapirc"))
    look_up = socket.getaddrinfo

    # requests and ftplib open every connection through this function, numeric addresses included.
    def guarded(host, *args, **kwargs):
        if host != HOST:
            pytest.fail(f"a test tried to reach {host}")
        return look_up(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture
def web():
    with web_server() as server:
        yield server


@pytest.fixture
def other_web():
    with web_server() as server:
        yield server


@pytest.fixture
def pauses_s(monkeypatch):
    pauses = []
    monkeypatch.setattr("tenacity.nap.time", type("Clock", (), {"sleep": staticmethod(pauses.append)}))
    return pauses


@pytest.fixture
def downloads(tmp_path):
    return tmp_path / "downloads"


@pytest.fixture
def saved(downloads):
    """What the loader would see: each visible file's bytes, by its path."""
    return lambda: {
        path.relative_to(downloads).as_posix(): path.read_bytes() for path in downloads.rglob("[!.]*") if path.is_file()
    }


@pytest.fixture
def fetch(web, downloads, pauses_s):
    def fetch(source, place, start, end=None, *, today=date(2026, 6, 15), sites=None, **fetch_settings):
        tables = {"fetch": local_addresses(web.url) | {"timeout_s": 10} | fetch_settings}
        settings = Settings(**tables, **({"sites": sites} if sites else {}))
        order = Order(source=source, place=place, start=start, end=end or start)
        return list(fill(order, downloads, settings, Credentials(), today))

    return fetch
