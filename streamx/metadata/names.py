"""People's names, out of the way that bylines write them."""

from typing import Final

from librt.strings import isalnum
from mypy_extensions import i32, i64

from streamx.metadata import vocabulary
from streamx.metadata.months import MONTHS
from streamx.metadata.plain import FIRST_IDEOGRAPHIC, letters

_MAX_LENGTH: Final = 1000
_MAX_NAME_WORDS: Final = 6
_PUNCTUATION: Final = ",;:：，、|•·/&"


def split_names(text: str) -> list[str]:
    """The names in a byline or an author field, without "By", job titles, dates or addresses."""
    tokens = _tokens(text[:_MAX_LENGTH])
    tokens = [*tokens[_credit_length(tokens) :], "|"]
    names: list[str] = []
    parts: list[str] = []
    follows_comma = False
    for index, token in enumerate(tokens):
        is_last = token == "|" or _ends_names(token, tokens[index + 1], len(parts), bool(names))
        if is_last or token in ",;，" or token in vocabulary.CONJUNCTIONS:
            if (parts and not _add(parts, names, follows_comma)) or is_last:
                break
            parts = []
            follows_comma = token == ","
        elif token not in _PUNCTUATION:
            parts.append(token)
    return names


def looks_like_name(name: str) -> bool:
    """Two to four capitalised words, as the full name of a person has."""
    parts = [part for part in name.split() if part not in vocabulary.PARTICLES]
    if len(parts) < 2:
        return 2 <= len(name) <= 4 and ord(name[0]) >= FIRST_IDEOGRAPHIC
    for part in parts:
        if not part[0].isalpha() or part[0].islower() or part.lower() in vocabulary.GROUPS:
            return False
    return len(parts) <= 4


def has_given_name(name: str) -> bool:
    return name.partition(" ")[0].lower() in vocabulary.GIVEN_NAMES


def _tokens(text: str) -> list[str]:
    """Words and punctuation, without anything in brackets."""
    tokens: list[str] = []
    size: i64 = len(text)
    start: i64 = 0
    in_brackets = False
    for index in range(size + 1):
        code: i32 = ord(text[index]) if index < size else 32
        if isalnum(code) or code == ord("."):
            continue
        mark = chr(code)
        if in_brackets:
            in_brackets = mark not in ")>]）"
            start = index + 1
        elif code <= 32 or mark in _PUNCTUATION or mark in "(<[（":
            if index > start:
                tokens.append(text[start:index])
            if mark in _PUNCTUATION:
                tokens.append(mark)
            in_brackets = mark in "(<[（"
            start = index + 1
    return tokens


def _credit_length(tokens: list[str]) -> int:
    """How many tokens at the start only introduce the name."""
    length = 0
    for index, token in enumerate(tokens[:4]):
        word = token.lower()
        if word in vocabulary.BY or (index == 0 and word in vocabulary.ROLES):
            is_given_name = word in ("di", "av", "par") and token != word and len(tokens) == 2
            length = 0 if is_given_name else index + 1
        elif length or word not in vocabulary.CREDITS:
            break
    return length


def _ends_names(token: str, following: str, parts: int, has_names: bool) -> bool:
    word = token.lower()
    if word in ("http", "https") or word.startswith("www.") or "@" in token[1:]:
        return True
    if following[0].isdigit() and (word.rstrip(".") in MONTHS or word in vocabulary.WEEKDAYS):
        return True
    if not parts and not has_names:
        return False
    if word in vocabulary.AFTER_NAME:
        is_in_name = parts == 1 and word in ("for", "für")  # "Center for …"
        return not is_in_name and (token == word or len(token) > 3)
    return token[0].isdigit() or token[0] == "@" or following == ":"


def _without_job(parts: list[str]) -> list[str]:
    """In "Senior Editor Ada Stone", the name begins after the job."""
    for index in range(1, len(parts) - 1):
        if parts[index - 1].lower().rpartition("-")[2] in vocabulary.JOBS and has_given_name(
            parts[index]
        ):
            return parts[index:]
    return parts


def _add(parts: list[str], names: list[str], follows_comma: bool) -> bool:
    """False if the parts are no name, so that what follows is none either."""
    name = " ".join(_without_job(parts)).strip("-–—*\"“”'→ ")
    if name.endswith(".") and len(parts[-1]) > 3:
        name = name[:-1]
    key = letters(name)
    if not key or key.isdigit() or "{" in name or len(parts) > _MAX_NAME_WORDS:
        return False
    if key in vocabulary.NOBODY or key in vocabulary.WEEKDAYS:
        return False
    if not names:
        names.append(name)
    elif key in vocabulary.SUFFIXES:
        names[-1] += f", {name}"
    elif key in vocabulary.DEGREES:
        return True
    elif any(part.lower() in vocabulary.JOBS for part in name.split()):
        return False
    elif follows_comma and " " in names[0] and not looks_like_name(name):
        return True  # a place or an employer
    elif name not in names:
        names.append(name)
    return True
