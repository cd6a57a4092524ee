"""Keeps a page's text from reading as Markdown, with no more escapes than that takes."""

import re
from string import punctuation
from typing import Final

from librt.strings import isalnum
from mypy_extensions import i32, i64

# What is known about the text's surroundings
IN_LINK: Final[i64] = 1
AMONG_FORMULAS: Final[i64] = 2
IS_STRUCK: Final[i64] = 4
ENDS_PASSAGE: Final[i64] = 8

_UNKNOWN: Final[i32] = 0  # the neighbour of a character at either end
_SPACE: Final[i32] = 32
_MAYBE_MARKUP: Final = bytes([chr(code) in "\\`*_~[]<&$" for code in range(128)])
_ENTITY: Final = re.compile(r"&#?\w*+(?:;|\Z)")
_BLOCK_STARTS: Final = "#>+-=|:0123456789"
_BLOCK_MARKER: Final = re.compile(
    r"\d{1,9}(?=[.)](?: |$))|(?=>|#{1,6}(?: |$)|[-+](?: |$)|[-=|:][-=|: ]*$)"
)
_IN_FORMULA: Final = re.compile(r"(?s)\\[^<\]]|[`*_~]|<(?=\S)|\](?=\()|&(?=#?\w+;)")


def escaped(text: str, context: i64) -> str:
    parts: list[str] = []
    done: i64 = 0
    for index in range(i64(len(text))):
        code: i32 = ord(text[index])
        if code < 128 and _MAYBE_MARKUP[code] and _is_markup(text, index, context):
            parts.append(text[done:index])
            done = index
    if not parts:
        return text
    parts.append(text[done:])
    return "\\".join(parts)


def _is_markup(text: str, index: i64, context: i64) -> bool:
    sign = text[index]
    before: i32 = ord(text[index - 1]) if index > 0 else _UNKNOWN
    after: i32 = _SPACE if context & ENDS_PASSAGE else _UNKNOWN
    if index + 1 < len(text):
        after = ord(text[index + 1])
    if sign == "_":
        return not (isalnum(before) and isalnum(after))
    if sign == "*":
        return before != _SPACE or after != _SPACE
    if sign == "[":
        return context & IN_LINK != 0 or before < _SPACE or after == ord("^")
    if sign == "]":
        return context & IN_LINK != 0 or after == ord("(")
    if sign == "<":
        return after != _SPACE
    if sign == "&":
        entity = _ENTITY.match(text, index)
        return entity is not None and (entity[0].endswith(";") or not context & ENDS_PASSAGE)
    if sign == "\\":
        return after < _SPACE or chr(after) in punctuation
    if sign == "~":
        return before != _SPACE or after == _UNKNOWN or context & (AMONG_FORMULAS | IS_STRUCK) != 0
    if sign == "$":
        may_close = before != _SPACE and not ord("0") <= after <= ord("9")
        return context & AMONG_FORMULAS != 0 or (may_close and text.rfind("$", 0, index) >= 0)
    return True


def escaped_line(line: str) -> str:
    """For a finished line of a paragraph, which must not start a list, quote, heading or table."""
    if line[:1] not in _BLOCK_STARTS or (marker := _BLOCK_MARKER.match(line)) is None:
        return line
    return f"{line[: marker.end()]}\\{line[marker.end() :]}"


def guarded_formula(formula: str, rest: str) -> str:
    """A backslash would change the LaTeX, so what could open markup is respelt or spaced apart.

    `rest` has those of `*`, `_` and `~` that could close emphasis later in the passage.
    """
    last = {sign: len(formula) if sign in rest else last_closer(formula, sign) for sign in "*_~"}
    parts: list[str] = []
    done = 0
    for match in _IN_FORMULA.finditer(formula):
        sign: str = match[0]
        at: int = match.start()
        if sign == "`":
            sign = "\\`"
        elif sign in last:
            if at < last[sign] and _may_open(formula, at):
                sign = "{\\ast}" if sign == "*" else sign + " "
        elif len(sign) == 1:
            sign += " "
        parts.append(formula[done:at] + sign)
        done = match.end()
    return "".join(parts) + formula[done:]


def last_closer(formula: str, sign: str) -> int:
    """Where the last `sign` that could close emphasis is, or -1."""
    at = formula.rfind(sign)
    while at > 0 and (formula[at - 1] == " " or (sign == "_" and _is_in_word(formula, at))):
        at = formula.rfind(sign, 0, at)
    return at


def _is_in_word(formula: str, at: int) -> bool:
    return formula[at - 1].isalnum() and formula[at + 1].isalnum()


def _may_open(formula: str, at: int) -> bool:
    sign = formula[at]
    after = formula[at + 1]
    if formula[at - 1].isalnum() and (sign == "_" or (sign == "*" and after in "{}")):
        return False
    return after != " "
