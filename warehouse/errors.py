"""Errors whose message is written for the user: the place, the fault and the way out."""


class SkyhouseError(Exception):
    """The command shows the message without a traceback."""


class RejectedFileError(SkyhouseError):
    """A file that cannot be read as a whole. The loader puts the file's name in front."""

    def __init__(self, problem: str, line: int | None = None) -> None:
        super().__init__(problem if line is None else f"line {line}: {problem}")


class UnplacedFileError(RejectedFileError):
    """A file of no known station. It is tried again once the other files have named theirs."""
