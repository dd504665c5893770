"""Logins, which are looked up when needed and kept out of every message."""

import os
from collections.abc import Callable
from urllib.parse import quote

from skyhouse.warehouse.downloads.outcomes import AccessError


class Credentials:
    """Reads the environment first, then `look_up`, and remembers what it handed out."""

    def __init__(self, look_up: Callable[[str], str | None] = lambda name: None) -> None:
        self._look_up = look_up
        self._secrets: set[str] = set()

    def get(self, name: str, default: str = "") -> str:
        secret = (os.environ.get(name) or self._look_up(name) or default).strip()
        if not (secret.isascii() and secret.isprintable()):
            # The clients would refuse it with an error that quotes it.
            raise AccessError(f"{name} holds a line break or a character outside ASCII; copy it again")
        if secret:
            self._secrets |= {secret, quote(secret, safe="")}
        return secret

    def redact(self, message: str) -> str:
        """The message without credentials, which servers like to quote when they refuse them."""
        for secret in sorted(self._secrets, key=len, reverse=True):
            message = message.replace(secret, "***")
        return message
