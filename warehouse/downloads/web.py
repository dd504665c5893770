"""Downloads over HTTP: conditional, resumed, and with credentials held to one host."""

import re
from http import HTTPStatus
from typing import Any

import requests

from skyhouse import __version__
from skyhouse.warehouse.downloads.job import Job
from skyhouse.warehouse.downloads.local_copy import Check, LocalCopy
from skyhouse.warehouse.downloads.outcomes import AccessError, DownloadError, NotInArchiveError, Status

_CREDENTIAL_HEADERS = ("Authorization", "PRIVATE-TOKEN")
_LOGIN_PAGE = re.compile(rb"type=.?password|<title>[^<]*(log|sign).?in", re.IGNORECASE)
_LONGEST_PAGE_BYTES = 200_000
_CHUNK_BYTES = 16_384


class WebArchive(requests.Session):
    """A session with the archive at `url`. `login_help` tells the user what to do when it refuses."""

    def __init__(self, job: Job, url: str, login_help: str = "it needs no login, so check your proxy") -> None:
        super().__init__()
        self.headers["User-Agent"] = f"skyhouse/{__version__}"
        self._job = job
        self._url = url
        self._login_help = login_help

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        # requests guards only Authorization, and only on redirects; cdsapi also follows links in replies.
        if self.should_strip_auth(self._url, str(request.url)):
            for header in _CREDENTIAL_HEADERS:
                request.headers.pop(header, None)
        return super().send(request, **options)

    def refusal(self, reason: str) -> AccessError:
        return AccessError(f"{self._url} refused access ({reason}): {self._login_help}")

    def download(self, url: str, copy: LocalCopy, check: Check, version: str = "") -> Status:
        """Bring `copy` up to date. Without a `version` from the caller, the server's own is used."""
        if version and copy.version == version:
            return Status.UNCHANGED
        served_version = self._job.retry(self._transfer, url, copy, "" if version else copy.version)
        if served_version is None:
            return Status.UNCHANGED
        with copy.partial.open("rb") as file:
            is_login_page = _LOGIN_PAGE.search(file.read(_LONGEST_PAGE_BYTES))
        if is_login_page:
            copy.discard_partial()
            raise self.refusal("it sent a login page")
        return copy.accept_partial(version or served_version, check)

    def _transfer(self, url: str, copy: LocalCopy, held_version: str) -> str | None:
        """Complete the partial file and return its version, or None if the server still has `held_version`."""
        headers = {}
        if held_version:
            headers["If-None-Match" if held_version.endswith('"') else "If-Modified-Since"] = held_version
        if offset := copy.resumable_bytes:
            headers |= {"Range": f"bytes={offset}-", "If-Range": copy.partial_version, "Accept-Encoding": "identity"}

        with self.get(url, headers=headers, stream=True, timeout=self._job.settings.fetch.timeout_s) as response:
            version = response.headers.get("ETag") or response.headers.get("Last-Modified", "")
            resume = response.status_code in (HTTPStatus.PARTIAL_CONTENT, HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE)
            starts_at_offset = response.headers.get("Content-Range", "").startswith(f"bytes {offset}-")
            if offset and resume and not (starts_at_offset and version == copy.partial_version):
                copy.discard_partial()
                return self._transfer(url, copy, held_version)
            self._raise_for_status(response)
            if response.status_code == HTTPStatus.NOT_MODIFIED:
                return None
            # Ranges count the bytes as sent, so a body that was compressed on the way cannot be resumed.
            with copy.open_partial("" if "Content-Encoding" in response.headers else version, resume=resume) as file:
                file.writelines(response.iter_content(_CHUNK_BYTES))
            return version

    def _raise_for_status(self, response: requests.Response) -> None:
        if response.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            raise NotInArchiveError
        if response.status_code == HTTPStatus.UNAUTHORIZED:
            raise self.refusal("status 401")
        response.raise_for_status()


def not_data(expected: str) -> DownloadError:
    return DownloadError(f"the server sent something other than {expected}; it was not saved")
