"""LaTeX as pages hold it, and how to tell it from prose."""

import re
from typing import Final

_SIGNS: Final = "\\^_={}+<>"
_WORD: Final = r"[^\W\d_]{4}|\s[a-z]{2,3}\s"
_COMMENT: Final = r"(?m)(?<![\\\d])%.*\n"
_DELIMITERS: Final = [
    ("$$", "$$", True),
    ("\\[", "\\]", True),
    ("\\(", "\\)", False),
    ("$", "$", False),
]
_STYLES: Final = ("{\\displaystyle ", "{\\textstyle ")


def is_prose(text: str) -> bool:
    """It has a word, and none of the signs that formulas have."""
    return not any(sign in text for sign in _SIGNS) and re.search(_WORD, text) is not None


def has_notation(text: str) -> bool:
    """It has a command, a superscript or a subscript."""
    return re.search(r"\\[a-zA-Z]{2}|[\w})]\^|_\{|\b[a-zA-Z]_\w\b", text) is not None


def between_dollars(source: str, is_display: bool) -> str:
    """One line of LaTeX in our delimiters, whichever it came in. Empty if there is none."""
    if "%" in source:
        source = re.sub(_COMMENT, "", source.replace("%]]>", "") + "\n")
    source = " ".join(source.split())
    for opening, closing, displays in _DELIMITERS:
        if source.startswith(opening) and source.endswith(closing):
            source = source[len(opening) : -len(closing)].strip()
            is_display = is_display or displays
            break
    if source.startswith(_STYLES) and source.endswith("}"):  # MediaWiki wraps each formula so
        source = source[source.index(" ") : -1].strip()
    if (len(source) - len(source.rstrip("\\"))) % 2:
        source = source[:-1].rstrip()  # it would escape the closing dollar
    fence = "$$" if is_display else "$"
    return fence + source + fence if source else ""
