"""The parser's pieces of text, gathered into blocks with white space as a browser shows it.

White space is only owed until more text follows. So blocks have none at either end, and the
result does not depend on where the parser cuts its pieces.
"""

from typing import Final, final

from librt.strings import isalnum, isalpha, isdigit, isspace
from mypy_extensions import i32, i64

from streamx.scan.letter_case import lower_case

# What is owed before the next character, weakest first
NOTHING: Final[i64] = 0
SEAM: Final[i64] = 1  # two elements touch: a space if their words would run together
LINK_SEAM: Final[i64] = 2
SPACE: Final[i64] = 3
LINE: Final[i64] = 4

_FIRST_UNSPACED_SCRIPT: Final[i32] = 0x0E00
_CONTROLS: Final = dict.fromkeys({*range(32), *range(127, 160)} - set(b"\t\n\r"))


def _is_blank(code: i32) -> bool:
    if code < 127:
        return code <= 32
    return code <= 160 or (code >= 0x1680 and isspace(code))


def _is_invisible(code: i32) -> bool:
    """A soft hyphen, zero-width space, word joiner or byte-order mark: each would split a word."""
    return code == 0xAD or code == 0x200B or code == 0x2060 or code == 0xFEFF


def without_controls(text: str) -> str:
    """No browser shows them, and a terminal would obey them. Tabs and line ends stay."""
    for index in range(i64(len(text))):
        code: i32 = ord(text[index])
        if (code < 32 and not isspace(code)) or 127 <= code < 160:
            return text.translate(_CONTROLS)
    return text


def _words_meet(before: i32, after: i32, seam: i64) -> bool:
    """Whether two touching elements hold two words, which only their style keeps apart."""
    if not isalnum(after) or after >= _FIRST_UNSPACED_SCRIPT:
        return False
    if seam == LINK_SEAM:
        return True
    if isdigit(after):
        return isalpha(before) and before == lower_case(before)
    ends_a_word = isalnum(before) or before == ord(":") or before == ord(".") or before == ord(")")
    return after != lower_case(after) and ends_a_word and before == lower_case(before)


@final
class Writer:
    def __init__(self) -> None:
        self.position: i64 = 0
        self.block_start: i64 = 0
        self.run_start: i64 = -1  # where the text since the last tag began, if there is any
        self.owed: i64 = NOTHING
        self.line_feeds: i64 = 0  # in verbatim text
        self._parts: Final[list[str]] = []
        self._last = ""  # follows the parts; most blocks have nothing else, and need no list
        self._held: Final[list[str]] = []  # verbatim white space that is owed

    def has_text(self) -> bool:
        return self.position > self.block_start

    def owe(self, gap: i64) -> None:
        if gap > self.owed:
            self.owed = gap

    def write(self, text: str) -> None:
        """Add text, folding its white space."""
        size: i64 = len(text)
        index: i64 = 0
        while index < size:
            code: i32 = ord(text[index])
            if _is_blank(code):
                self.owe(SPACE)
                index += 1
                while index < size and ord(text[index]) <= 32:
                    index += 1
            elif _is_invisible(code):
                index += 1
            else:
                end = _end_of_clean_text(text, index, size)
                self._pay(code)
                self._add(text[index:end])
                index = end

    def write_verbatim(self, text: str) -> None:
        """Add text, keeping its white space."""
        text = without_controls(text).replace("\xa0", " ").replace("\u200b", "")
        body = text.strip()
        if not body:
            self._hold(text)
            return
        lead = len(text) - len(text.lstrip())
        self._hold(text[:lead])
        held = "".join(self._held)
        self._held.clear()
        if not self.has_text():
            held = held[held.rfind("\n") + 1 :]
        if held:
            self.owed = NOTHING
            self._add(held)
        self._pay(ord(body[0]))
        self._add(body)
        self._hold(text[lead + len(body) :])

    def end_line(self, even_if_empty: bool) -> None:
        """In verbatim text, go to the start of a line."""
        last = self._held.pop() if self._held else ""
        line_ended = "\n" in last
        self._held.append(last.rstrip(" \t"))
        if even_if_empty or not line_ended:
            self._hold("\n")

    def take_block(self) -> str:
        """The text so far, which ends the block."""
        text = self._last
        if self._parts:
            self._parts.append(text)
            text = "".join(self._parts)
            self._parts.clear()
        self.position += 1
        self.block_start = self.position
        self.drop_white_space()
        return text

    def drop_white_space(self) -> None:
        self.owed = NOTHING
        if self._held:
            self._held.clear()

    def _hold(self, blank: str) -> None:
        if blank:
            self._held.append(blank)
            self.line_feeds += blank.count("\n")

    def _pay(self, following: i32) -> None:
        owed = self.owed
        self.owed = NOTHING
        if owed != NOTHING and self.has_text():
            if owed == LINE:
                self._add("\n")
            elif owed == SPACE or _words_meet(ord(self._last[-1]), following, owed):
                self._add(" ")
        if self.run_start < 0:
            self.run_start = self.position

    def _add(self, text: str) -> None:
        if self.has_text():
            self._parts.append(self._last)
        self._last = text
        self.position += len(text)


def _end_of_clean_text(text: str, start: i64, size: i64) -> i64:
    """Where words with single spaces between them end: such a stretch is copied in one piece."""
    previous: i32 = 0
    for index in range(start, size):
        code: i32 = ord(text[index])
        # Arithmetic, as a branch at every space would be mispredicted.
        is_odd = i32(code < 32) | i32(code >= 127) | (i32(code == 32) & i32(previous == 32))
        if is_odd and (_is_blank(code) or _is_invisible(code)):
            return index - i64(previous == 32)
        previous = code
    return size - i64(previous == 32)
