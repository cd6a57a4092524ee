"""Dates as machines and people write them."""

from datetime import UTC, date, datetime
from typing import Final, final

from librt.strings import isalpha, isdigit
from mypy_extensions import i32, i64

from streamx.metadata.months import MONTHS

_FIRST_YEAR: Final[i64] = 1901
_LAST_YEAR: Final[i64] = 2100
_BUDDHIST_ERA: Final[i64] = 543
# What a program prints for a date that was never set
_EPOCH: Final = ("1970-01-01", "1969-12-31")
_ISO_DAY_LENGTH: Final = 10
_TIMESTAMP_LENGTHS: Final = (10, 13)  # seconds or milliseconds since 1970
# Words that may stand between a day, a month and a year
_FILLERS: Final = frozenset(["st", "nd", "rd", "th", "of", "de", "del", "er", "º", "o", "năm"])
_UNITS: Final = frozenset(["年", "月", "년", "월", "tháng"])
_MAX_GAP: Final[i64] = 3


@final
class Dated:
    """A day as "2024-03-09", and where it stands in the text."""

    def __init__(self, day: str, start: i64, end: i64) -> None:
        self.day: Final = day
        self.start: Final = start
        self.end: Final = end


@final
class _Token:
    """A number, or a month's name, which has no digits."""

    def __init__(self, value: i64, digits: i64, start: i64, joint: str) -> None:
        self.value: Final = value
        self.digits: Final = digits
        self.start: Final = start
        self.joint: Final = joint  # what parts it from the previous token; "?" if that is far off


def parse_date(text: str, month_first: bool = False) -> str | None:
    """The date in a text, in ISO 8601. It keeps its time and offset if it was written that way.

    `month_first` settles 03/04/2024, as it is read in the United States.
    """
    text = text.strip()
    if len(text) in _TIMESTAMP_LENGTHS and text.isascii() and text.isdecimal() and text[0] == "1":
        return datetime.fromtimestamp(int(text[:10]), UTC).isoformat()
    if text[:4].isdecimal():
        try:
            moment = datetime.fromisoformat(text.removesuffix(" UTC"))
        except ValueError:
            pass
        else:
            if not _FIRST_YEAR <= moment.year <= _LAST_YEAR:
                return None
            written = text if _is_normal(text) else _normal(moment, text)
            return None if written.startswith(_EPOCH) else written
    found = find_dates(text, month_first)
    return found[0].day if found else None


def find_dates(text: str, month_first: bool) -> list[Dated]:
    found: list[Dated] = []
    if not may_hold_date(text):
        return found
    tokens = _tokens(text)
    index = 0
    while index + 2 < len(tokens):
        day = _day_of(tokens[index], tokens[index + 1], tokens[index + 2], month_first)
        if day and _is_version(text, tokens[index], tokens[index + 2]):
            day = ""
        if day:
            found.append(
                Dated(day, tokens[index].start, tokens[index + 2].start + tokens[index + 2].digits)
            )
        index += 3 if day else 1
    return found


def _is_normal(text: str) -> bool:
    """Whether valid ISO 8601 is spelt as `_normal` would, which takes longer than all the rest."""
    if len(text) == _ISO_DAY_LENGTH:
        return text[7] == "-"
    return len(text) == len("2024-03-09T08:00:00+01:00") and text[7:23:3] in ("-T::+:", "-T::-:")


def _normal(moment: datetime, text: str) -> str:
    written = moment.isoformat(timespec="seconds")
    return written if len(text) > _ISO_DAY_LENGTH else written[:_ISO_DAY_LENGTH]


def _is_version(text: str, first: _Token, last: _Token) -> bool:
    """Such as v1.2.2024, or three parts of an IP address."""
    if last.joint != "." or text[last.start - 1] != "." or first.digits == 0:
        return False
    before = text[max(first.start - 2, 0) : first.start]
    after = text[last.start + last.digits : last.start + last.digits + 2]
    continues = after[:1] == "." and after[1:].isdigit()
    return continues or before.endswith("v") or (before[1:] == "." and before[0].isdigit())


def _day_of(first: _Token, second: _Token, third: _Token, month_first: bool) -> str:
    if second.joint == "?" or third.joint == "?" or second.digits > 2 or third.digits == 0:
        return ""
    if first.digits == 0:
        is_full = second.digits > 0 and third.digits == 4
        return _iso(third.value, first.value, second.value) if is_full else ""
    joint = second.joint
    if second.digits > 0 and not (joint in _UNITS or (joint == third.joint and joint in "-./")):
        return ""
    if second.digits > 0 and not joint:
        return ""
    if first.digits == 4:
        return _iso(first.value, second.value, third.value) if third.digits <= 2 else ""
    year = third.value
    if third.digits == 2 and (joint == "/" or first.digits + second.digits == 4):
        year += 2000 if year < 70 else 1900
    may_swap = second.digits > 0 and joint != "." and joint not in _UNITS and first.value <= 12
    if may_swap and (second.value > 12 or month_first):
        return _iso(year, first.value, second.value)
    return _iso(year, second.value, first.value)


def _iso(year: i64, month: i64, day: i64) -> str:
    if year > _LAST_YEAR + 400:
        year -= _BUDDHIST_ERA
    if not (_FIRST_YEAR <= year <= _LAST_YEAR and month <= 12 and day <= 31):
        return ""
    try:
        written = date(year, month, day).isoformat()
    except ValueError:
        return ""
    return "" if written in _EPOCH else written


def _tokens(text: str) -> list[_Token]:
    tokens: list[_Token] = []
    size: i64 = len(text)
    index: i64 = 0
    joint = "?"
    gap: i64 = 0
    while index < size:
        code: i32 = ord(text[index])
        end = index + 1
        if isdigit(code):
            while end < size and isdigit(ord(text[end])):
                end += 1
            digits = text[index:end]
            if end - index <= 4 and digits.isdecimal():
                tokens.append(_Token(int(digits), end - index, index, joint))
                joint, gap = "", 0
            else:
                joint = "?"
        elif isalpha(code):
            while end < size and _continues_word(ord(text[end])):
                end += 1
            word = text[index:end].lower()
            if month := MONTHS.get(word, 0):
                tokens.append(_Token(month, 0, index, joint))
                joint, gap = "", 0
            elif word in _UNITS and joint != "?":
                joint = word
            elif word not in _FILLERS:
                joint = "?"
        elif code != 32:
            gap += 1
            if gap > _MAX_GAP or code == ord(":") or code == ord("|"):
                joint = "?"
            elif not joint:
                joint = text[index]
        index = end
    return tokens


def _continues_word(code: i32) -> bool:
    """The vowel signs of Indian scripts and of Thai are not letters to Unicode."""
    return isalpha(code) or (0x0900 <= code <= 0x0E4E and not isdigit(code))


def may_hold_date(text: str) -> bool:
    """Whether it has four digits."""
    count: i64 = 0
    for index in range(i64(len(text))):
        code: i32 = ord(text[index])
        if 48 <= code <= 57 or (code > 0x0600 and isdigit(code)):
            count += 1
    return count >= 4
