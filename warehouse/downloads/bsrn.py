"""Monthly station-to-archive files from the BSRN FTP server."""

import ftplib
import gzip
import re
import socket
import ssl
import zlib
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from skyhouse.warehouse.downloads.job import Job
from skyhouse.warehouse.downloads.local_copy import LocalCopy
from skyhouse.warehouse.downloads.outcomes import (
    AccessError,
    DownloadError,
    NotInArchiveError,
    Outcome,
    Status,
    outcome_of,
)

_LOGIN_HELP = (
    "set BSRN_FTP_USER and BSRN_FTP_PASSWORD to the read account that the WRMC gives on request (bsrn.awi.de), "
    "or fetch the same months from pangaea"
)
# Reply 550 stands both for a file that is absent and for one that is withheld.
_WITHHELD = re.compile("permission|denied|privilege", re.IGNORECASE)


def fetch_bsrn(job: Job) -> Iterator[Outcome]:
    station = job.order.place.lower()
    with closing(_FtpArchive(job)) as archive:
        for month in job.months:
            path = f"{station}/{station}{month:%m%y}.dat.gz"
            copy = LocalCopy(job.folder / path)
            yield outcome_of(copy.path.name, partial(job.retry, archive.download, path, copy))


class _FtpArchive:
    """One connection for all months, opened again after it breaks."""

    def __init__(self, job: Job) -> None:
        self._address = urlsplit(job.settings.fetch.bsrn_url)
        self._timeout_s = job.settings.fetch.timeout_s
        self._user = job.credentials.get("BSRN_FTP_USER")
        self._password = job.credentials.get("BSRN_FTP_PASSWORD")
        if not (self._user and self._password):
            raise AccessError(f"the BSRN archive needs a login: {_LOGIN_HELP}")
        self._ftp = ftplib.FTP()

    def download(self, path: str, copy: LocalCopy) -> Status:
        try:
            if self._ftp.sock is None:
                self._log_in()
            return self._transfer(f"{self._address.path}/{path}", copy)
        except ftplib.all_errors as error:
            if isinstance(error, ftplib.error_perm):  # perhaps it is resuming that the server refuses
                copy.discard_partial()
            self.close()
            raise

    def close(self) -> None:
        self._ftp.close()

    def _log_in(self) -> None:
        uses_tls = self._address.scheme == "ftps"
        self._ftp = _FtpOverTls(context=ssl.create_default_context()) if uses_tls else ftplib.FTP()
        self._ftp.connect(str(self._address.hostname), self._address.port or ftplib.FTP_PORT, self._timeout_s)
        if isinstance(self._ftp, _FtpOverTls):
            try:
                self._ftp.auth()
            except (ftplib.error_perm, ssl.SSLCertVerificationError) as error:
                raise AccessError(
                    f"no trusted TLS connection to {self._address.hostname} ({error}), so the password was not sent. "
                    "To send it unencrypted, let fetch.bsrn_url start with ftp://"
                ) from None
        try:
            self._ftp.login(self._user, self._password)
        except ftplib.error_perm as error:
            raise AccessError(f"the BSRN archive refused the login ({error}): {_LOGIN_HELP}") from None
        if isinstance(self._ftp, _FtpOverTls):
            self._ftp.prot_p()
        self._ftp.voidcmd("TYPE I")

    def _transfer(self, path: str, copy: LocalCopy) -> Status:
        try:
            size = self._ftp.size(path)
        except ftplib.error_perm as error:
            if str(error).startswith("550") and not _WITHHELD.search(str(error)):
                raise NotInArchiveError from None
            raise DownloadError(f"the archive answered: {error}") from None
        version = f"{size} bytes, changed {self._ftp.voidcmd(f'MDTM {path}').split()[-1]}"
        if copy.version == version:
            return Status.UNCHANGED
        offset = copy.resumable_bytes if copy.partial_version == version else 0
        with copy.open_partial(version, resume=offset > 0) as file:
            self._ftp.retrbinary(f"RETR {path}", file.write, rest=offset or None)
            if size and file.tell() < size:
                raise EOFError(f"the transfer stopped after {file.tell()} of {size} bytes")
        return copy.accept_partial(version, _check)


class _FtpOverTls(ftplib.FTP_TLS):
    """Reuses the TLS session for transfers, which common servers demand and ftplib does not do."""

    def ntransfercmd(self, cmd: str, rest: int | str | None = None) -> tuple[socket.socket, int | None]:
        connection, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        assert isinstance(self.sock, ssl.SSLSocket)
        return self.context.wrap_socket(connection, server_hostname=self.host, session=self.sock.session), size


def _check(path: Path) -> None:
    try:
        with gzip.open(path) as file:
            while file.read(1 << 20):
                pass
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise DownloadError(f"the archive's file is no whole gzip file ({error}); it was not saved") from None
    if path.stat().st_size == 0:
        raise DownloadError("the archive's file is empty; it was not saved")
