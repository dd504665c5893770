"""What became of each file that was asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from ftplib import all_errors as transfer_errors  # includes OSError, and with it every error of requests

from skyhouse.warehouse.errors import SkyhouseError


class Status(StrEnum):
    NEW = "new"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    MISSING = "missing"
    FAILED = "failed"


@dataclass(frozen=True)
class Outcome:
    name: str
    status: Status
    problem: str = ""
    # The transfer failed, as opposed to the file being bad.
    is_outage: bool = False


class NotInArchiveError(SkyhouseError):
    """The archive works, and says that it has no such file."""


class DownloadError(SkyhouseError):
    """One file could not be had; the next one may be."""


class AccessError(SkyhouseError):
    """The archive will not let us in, so asking for more would only risk the account."""


def outcome_of(name: str, download: Callable[[], Status]) -> Outcome:
    try:
        return Outcome(name, download())
    except NotInArchiveError:
        return Outcome(name, Status.MISSING)
    except DownloadError as error:
        return Outcome(name, Status.FAILED, describe(error))
    except transfer_errors as error:
        return Outcome(name, Status.FAILED, describe(error), is_outage=True)


def describe(error: BaseException) -> str:
    return str(error).replace("\n", " ") or "the connection was closed"
