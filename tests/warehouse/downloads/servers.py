"""Stand-ins for the archives, on 127.0.0.1."""

import hashlib
import json
import threading
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, unquote, urlsplit

from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer

from skyhouse.warehouse.settings.fetch import Fetch

HOST = "127.0.0.1"
LOGIN_PAGE = b'<!DOCTYPE html><html><form><input type="password"></form></html>'


def local_addresses(web_url):
    """Every address setting, present or future, pointed at the test's own server."""
    addresses = {name: web_url for name in Fetch.model_fields if name.endswith("_url")}
    return addresses | {"bsrn_url": web_url.replace("http", "ftp"), "pangaea_search_url": f"{web_url}/search"}


def noaa_day(value=1, minutes=3):
    return b" Test\n -89.98 -24.80 2810 m\n" + (b" %d" % value * 48 + b"\n") * minutes


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    cut_after: int | None = None


def json_reply(content, status=200):
    return Reply(status, json.dumps(content).encode(), {"Content-Type": "application/json"})


class Web(ThreadingHTTPServer):
    """`files` maps a path to bytes or to a function of the request. Replies in `first` go out before those."""

    def __init__(self):
        super().__init__((HOST, 0), _Handler)
        self.url = f"http://{HOST}:{self.server_port}"
        self.files = {}
        self.first = defaultdict(list)
        self.requests = []
        self.bytes_sent = 0

    def reply_to(self, request):
        if self.first[request.path]:
            return self.first[request.path].pop(0)
        content = self.files.get(request.path)
        if content is None:
            return Reply(404)
        if callable(content):
            return content(request)
        headers = {"ETag": etag(content)}
        if request.headers["If-None-Match"] == etag(content):
            return Reply(304, headers=headers)
        if request.headers["If-Range"] != etag(content):
            return Reply(200, content, headers)
        start = int(request.headers["Range"].removeprefix("bytes=").removesuffix("-"))
        if start >= len(content):
            return Reply(416, headers={"Content-Range": f"bytes */{len(content)}"})
        return Reply(206, content[start:], headers | {"Content-Range": f"bytes {start}-{len(content) - 1}/*"})


def etag(content):
    return f'"{hashlib.sha256(content).hexdigest()}"'


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = SimpleNamespace(
            path=unquote(url.path), query=dict(parse_qsl(url.query)), headers=self.headers, body=body
        )
        self.server.requests.append(request)
        reply = self.server.reply_to(request)
        self.server.bytes_sent += len(reply.body[: reply.cut_after])
        self.send_response(reply.status)
        for name, value in ({"Content-Length": len(reply.body)} | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body[: reply.cut_after])

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def web_server():
    with Web() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def ftp_server(handler):
    """Serves until the block ends, and gives `host:port`."""
    server, stop = FTPServer((HOST, 0), handler, ioloop=IOLoop()), threading.Event()

    def serve():
        while not stop.is_set():
            server.ioloop.loop(timeout=0.01, blocking=False)
        server.close_all()

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield f"{HOST}:{server.address[1]}"
    finally:
        stop.set()
        thread.join()
