"""What can go wrong, split by who can mend it."""


class StreamxError(Exception):
    """The base of every error that streamx raises on purpose. Its message is one line."""


class UsageError(StreamxError, ValueError):
    """The call is wrong: a bad option, selector, rule file or model file."""


class InputError(StreamxError):
    """An input is unreadable, damaged or not a web page."""


class PageSkipped(StreamxError):
    """One page gives no record. `reason` is a short, stable name to count by."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class LimitExceeded(PageSkipped):
    """A page is past a limit of size, depth or time."""


class Filtered(PageSkipped):
    """A filter that the caller turned on dropped the page."""
