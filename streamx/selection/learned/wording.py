"""What a text's characters and words say about it, in any script."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from streamx.scan.letter_case import lower_case
from streamx.scan.word_table import mix
from streamx.selection.learned.arrays import integers

# How a text ends
WORD: Final[i64] = 0
SENTENCE: Final[i64] = 1
COLON: Final[i64] = 2
CUT_SHORT: Final[i64] = 3

# The start of a block tells enough, and bounds the cost of a long one.
_SAMPLE: Final[i64] = 100
_FIRST_IDEOGRAPH: Final[i32] = 0x2E80
_SHORTEST_TOPIC_WORD: Final[i64] = 4
_NUMBER: Final[i64] = 1
_FIRST_WORD: Final[i64] = 2  # counts again, as another word
_SENTENCE_ENDS: Final = ".!?。！？।؟…"
_CLOSERS: Final = "\"'”’»“«)」』"


@final
class Wording:
    """Holds what it found in the latest text. `words` are hashes; every number has the same."""

    def __init__(self) -> None:
        self.words: Final[vec[i64]] = integers(_SAMPLE + 2)
        self.topical: Final[vec[i64]] = integers(_SAMPLE + 2)  # the words that are long enough
        self.word_count: i64 = 0
        self.topical_count: i64 = 0
        self.sampled: i64 = 0
        self.capitals: i64 = 0
        self.digits: i64 = 0
        self.ideographs: i64 = 0

    def read(self, text: str) -> None:
        size: i64 = len(text)
        if size > _SAMPLE:
            size = _SAMPLE
        self.sampled = size
        self.word_count = self.topical_count = 0
        self.capitals = self.digits = self.ideographs = 0
        word: i64 = 0
        length: i64 = 0
        for index in range(size):
            code: i32 = ord(text[index])
            if 97 <= code <= 122:
                word = mix(word, i64(code))
                length += 1
            elif 65 <= code <= 90 or (0xC0 <= code < _FIRST_IDEOGRAPH and code >> 8 != 0x20):
                lower = lower_case(code)
                self.capitals += i64(lower != code)
                word = mix(word, i64(lower))
                length += 1
            else:
                if length:
                    self._add(word, length)
                    word = length = 0
                if code != 32:
                    self._read_sign(code)
        if length:
            self._add(word, length)
        if self.word_count:
            self._add(mix(self.words[0], _FIRST_WORD), 0)

    def _read_sign(self, code: i32) -> None:
        if 48 <= code <= 57:
            self.digits += 1
            if self.word_count == 0 or self.words[self.word_count - 1] != _NUMBER:
                self._add(_NUMBER, 1)
        elif code >= _FIRST_IDEOGRAPH and code <= 0xFFFF:
            self.ideographs += 1
            self._add(mix(0, i64(code)), _SHORTEST_TOPIC_WORD)
        else:
            self._add(mix(0, i64(code)), 1)

    def _add(self, word: i64, length: i64) -> None:
        self.words[self.word_count] = word
        self.word_count += 1
        if length >= _SHORTEST_TOPIC_WORD:
            self.topical[self.topical_count] = word
            self.topical_count += 1


def ending(text: str) -> i64:
    last = text[-1]
    if last.isalnum():
        return WORD
    if last in _CLOSERS and len(text) > 1:
        last = text[-2]
    if last == "…" or text.endswith("..."):
        return CUT_SHORT
    if last in _SENTENCE_ENDS:
        return SENTENCE
    return COLON if last == ":" or last == "：" else WORD
