"""Declared values as plain text, and a way to compare two wordings."""

import re
from typing import Final

from librt.strings import StringWriter, isalnum
from mypy_extensions import i32, i64

from streamx.scan.letter_case import lower_case
from streamx.scan.writer import without_controls

# Some pages put their whole text in a description.
_MAX_LENGTH: Final = 5000
_BREAKING_TAG: Final = r"(?i)</?(?:p|br|div|li|h\d|td|tr)\b[^<>]*>"
_OTHER_TAG: Final = r"</?[A-Za-z][^<>]*>|<!\[CDATA\[|\]\]>"
FIRST_IDEOGRAPHIC: Final[i32] = 0x2E80


def plain(text: str) -> str:
    """Without the entities, tags and line breaks that templates leave in."""
    text = _unescape(text[:_MAX_LENGTH])
    # A lone tag is the subject: "The <dialog> element".
    if "<" in text and ("</" in text or "<br" in text or text.startswith(("<p>", "<![CDATA["))):
        text = re.sub(_OTHER_TAG, "", re.sub(_BREAKING_TAG, " ", text))
    return _unescape(text).strip() if _is_tidy(text) else one_line(_unescape(text))


def one_line(text: str) -> str:
    return " ".join(without_controls(text).replace("\xad", "").replace("\u200b", "").split())


def letters(text: str) -> str:
    """Only its letters and digits, in lower case."""
    kept = StringWriter()
    for index in range(i64(len(text))):
        code: i32 = ord(text[index])
        if 97 <= code <= 122:
            kept.append(code)
        elif code != 32 and isalnum(code):
            kept.append(lower_case(code))
    return kept.getvalue()


def words(text: str) -> list[str]:
    """In lower case. In Chinese and Japanese, each character counts as one."""
    text = text.lower()
    found: list[str] = []
    start: i64 = 0
    size: i64 = len(text)
    for index in range(size + 1):
        code: i32 = ord(text[index]) if index < size else 32
        if not isalnum(code):
            if index > start:
                found.append(text[start:index])
            start = index + 1
        elif code >= FIRST_IDEOGRAPHIC and index > start:
            found.append(text[start:index])
            start = index
    return found


def mentions(text: str, parts: tuple[str, ...]) -> bool:
    for part in parts:  # noqa: SIM110 (compiled, a loop is faster)
        if part in text:
            return True
    return False


def _unescape(text: str) -> str:
    if "&" not in text or ";" not in text:
        return text
    from html import unescape

    try:
        return unescape(text)
    except ValueError:  # a number with thousands of digits
        return text


def _is_tidy(text: str) -> bool:
    previous: i32 = 0
    for index in range(i64(len(text))):
        code: i32 = ord(text[index])
        if code < 32 or 127 <= code <= 0xA0 or code == 0xAD or 0x2000 <= code <= 0x200B:
            return False
        if code == ord("&") or (code == 32 and previous == 32):
            return False
        previous = code
    return True
