import gzip
import os
import random
from contextlib import ExitStack

import pytest
import trustme
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler, TLS_FTPHandler

from tests.warehouse.downloads.servers import HOST, LOGIN_PAGE, ftp_server

PASSWORD = "made-up-password"
SAVED = "bsrn/nya/nya1215.dat.gz"
MONTH = gzip.compress(random.Random(0).randbytes(50_000))


@pytest.fixture
def month_file(tmp_path):
    path = tmp_path / "archive/nya/nya1215.dat.gz"
    path.parent.mkdir(parents=True)
    path.write_bytes(MONTH)
    return path


@pytest.fixture
def commands():
    return []


@pytest.fixture
def serve(tmp_path, month_file, commands, monkeypatch):
    """Starts an archive and gives its `host:port`. Keywords override the handler's attributes."""
    monkeypatch.setenv("BSRN_FTP_USER", "reader")
    monkeypatch.setenv("BSRN_FTP_PASSWORD", PASSWORD)
    authorizer = DummyAuthorizer()
    authorizer.add_user("reader", PASSWORD, str(tmp_path / "archive"))

    def serve(base=FTPHandler, **overrides):
        def record(self, line, *args):
            commands.append(line)
            base.pre_process_command(self, line, *args)

        attributes = {"authorizer": authorizer, "pre_process_command": record, "auth_failed_timeout": 0}
        return servers.enter_context(ftp_server(type("Handler", (base,), attributes | overrides)))

    with ExitStack() as servers:
        yield serve


@pytest.fixture
def tls_address(serve, tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    return serve(
        TLS_FTPHandler, certfile=str(tmp_path / "server.pem"), tls_control_required=True, tls_data_required=True
    )


@pytest.fixture
def fetch_months(fetch):
    return lambda url, end="2015-12-31", **settings: fetch("bsrn", "NYA", "2015-12-01", end, bsrn_url=url, **settings)


def statuses(outcomes):
    return [outcome.status for outcome in outcomes]


def count(commands, verb):
    return sum(command.startswith(verb) for command in commands)


def test_months_come_over_one_login_and_only_when_they_change(serve, fetch_months, month_file, commands, saved):
    url = f"ftp://{serve()}"
    assert statuses(fetch_months(url, end="2016-02-01")) == ["new", "missing", "missing"]
    assert (saved(), count(commands, "PASS")) == ({SAVED: MONTH}, 1)
    assert (statuses(fetch_months(url)), count(commands, "RETR")) == (["unchanged"], 1)

    corrected = gzip.compress(random.Random(1).randbytes(50_000))
    assert len(corrected) == len(MONTH)
    month_file.write_bytes(corrected)
    os.utime(month_file, (1e9, 1e9))
    assert (statuses(fetch_months(url)), saved()) == (["updated"], {SAVED: corrected})


def test_tls_covers_login_and_data(tls_address, fetch_months, saved, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    assert (statuses(fetch_months(f"ftps://{tls_address}")), saved()) == (["new"], {SAVED: MONTH})


def test_the_password_is_not_sent_without_trusted_tls(tls_address, serve, fetch_months, commands):
    for address in (tls_address, serve()):
        (outcome,) = fetch_months(f"ftps://{address}")
        assert "password was not sent" in outcome.problem
    assert count(commands, "PASS") == 0


def test_a_short_transfer_is_resumed(serve, fetch_months, commands, saved):
    def send_a_part_first(self, path):
        if count(commands, "RETR") == 1:
            self.push_dtp_data(MONTH[:20_000], cmd="RETR")
        else:
            FTPHandler.ftp_RETR(self, path)

    assert statuses(fetch_months(f"ftp://{serve(ftp_RETR=send_a_part_first)}")) == ["new"]
    assert saved() == {SAVED: MONTH}
    assert "REST 20000" in commands


def test_a_busy_server_is_tried_again(serve, fetch_months, commands, pauses_s):
    def busy_twice(self, path):
        if count(commands, "SIZE") > 2:
            FTPHandler.ftp_SIZE(self, path)
        else:
            self.respond("421 Too many users")

    assert statuses(fetch_months(f"ftp://{serve(ftp_SIZE=busy_twice)}")) == ["new"]
    assert pauses_s == [2, 4]


def test_a_refused_login_is_tried_once_and_not_repeated_in_the_message(serve, fetch_months, commands):
    address = serve(ftp_PASS=lambda self, password: self.respond(f"530 {password} is wrong"))
    (outcome,) = fetch_months(f"ftp://{address}", end="2016-12-31")
    assert "530 *** is wrong" in outcome.problem
    assert count(commands, "PASS") == 1


@pytest.mark.parametrize("password", ["", "two\nlines"])
def test_an_unusable_login_is_named_before_connecting(serve, fetch_months, commands, monkeypatch, password):
    url = f"ftp://{serve()}"
    monkeypatch.setenv("BSRN_FTP_PASSWORD", password)
    (outcome,) = fetch_months(url)
    assert "BSRN_FTP_PASSWORD" in outcome.problem
    assert "lines" not in outcome.problem
    assert not commands


def test_a_withheld_month_is_a_failure(serve, fetch_months):
    address = serve(ftp_SIZE=lambda self, path: self.respond("550 Permission denied"))
    assert statuses(fetch_months(f"ftp://{address}")) == ["failed"]


@pytest.mark.parametrize("content", [b"", LOGIN_PAGE, MONTH[:30_000]], ids=["empty", "web page", "cut"])
def test_a_damaged_month_is_not_saved(serve, fetch_months, month_file, saved, content):
    month_file.write_bytes(content)
    assert (statuses(fetch_months(f"ftp://{serve()}")), saved()) == (["failed"], {})
