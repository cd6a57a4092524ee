"""Keeps what a page says from steering a terminal."""

import re
import sys

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Control characters but tab and newline, as escapes that are also valid inside JSON."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def say(message: str) -> None:
    """One line on standard error."""
    sys.stderr.write(f"streamx: {' '.join(printable(message).splitlines())}\n")
