"""What every downloader works with: the order, where it goes, the logins and the rule for trying again."""

import ftplib
import socket
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

import requests
import tenacity
import urllib3

from skyhouse.warehouse.downloads.credentials import Credentials
from skyhouse.warehouse.settings import Settings
from skyhouse.warehouse.settings.fetch import Order

_BROKEN_CONNECTIONS = (
    ConnectionError,
    EOFError,
    TimeoutError,
    socket.gaierror,
    ftplib.error_temp,
    requests.ConnectionError,
    requests.Timeout,
    requests.exceptions.ChunkedEncodingError,
)
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_LONGEST_BACK_OFF_S = 300


@dataclass(frozen=True)
class Job:
    order: Order
    folder: Path
    settings: Settings
    credentials: Credentials
    today: date

    @property
    def days(self) -> list[date]:
        last = min(self.order.end or self.today, self.today)
        return [self.order.start + timedelta(days=n) for n in range((last - self.order.start).days + 1)]

    @property
    def months(self) -> list[date]:
        return sorted({day.replace(day=1) for day in self.days})

    @property
    def retry(self) -> tenacity.Retrying:
        """Calls a function until it works, doubling the pause or waiting as long as the server asks."""
        back_off = tenacity.wait_exponential(self.settings.fetch.first_retry_s, max=_LONGEST_BACK_OFF_S)
        return tenacity.Retrying(
            retry=tenacity.retry_if_exception(_may_pass),
            wait=lambda state: max(back_off(state), _retry_after_s(state)),
            stop=tenacity.stop_after_attempt(self.settings.fetch.attempts),
            reraise=True,
        )


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code in _PASSING_STATUSES
    return isinstance(error, _BROKEN_CONNECTIONS) and not isinstance(error, requests.exceptions.SSLError)


def _retry_after_s(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    if isinstance(error, requests.HTTPError) and error.response is not None:
        with suppress(urllib3.exceptions.InvalidHeader):
            return urllib3.Retry().parse_retry_after(error.response.headers.get("Retry-After", "0"))
    return 0
