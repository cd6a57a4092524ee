"""An element's class, id and role, read once into flags and hashed words."""

from collections.abc import Mapping
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, mypyc_attr

from streamx.scan import flags, vocabulary
from streamx.scan.word_table import WordTable, hash_of, mix

# More words than this are a utility framework's, and say nothing new.
_MAX_WORDS: Final = 24
_TABLE_CAPACITY: Final[i64] = 1024
_SHOWN: Final[i64] = 1 << 61
_QUALIFIER: Final[i64] = 1 << 62


@final
class _Meanings:
    """Flags by the hash of a word."""

    def __init__(self, meanings: Mapping[int, str]) -> None:
        self._rows: Final = WordTable(_TABLE_CAPACITY)
        self._flags = vec[i64]([0])
        for meaning, words in meanings.items():
            for word in words.lower().split():
                hashed = hash_of(word)
                self._flags = append(self._flags, self.get(hashed) | meaning)
                self._rows.put(hashed, len(self._flags) - 1)

    def get(self, hashed: i64) -> i64:
        return self._flags[self._rows.get(hashed)]


_WORDS: Final = _Meanings({**vocabulary.WORDS, int(_QUALIFIER): vocabulary.QUALIFIERS})
_NAMES: Final = _Meanings({**vocabulary.NAMES, int(_SHOWN): vocabulary.SHOWN_WHEN_WIDE})


@final
@mypyc_attr(acyclic=True)
class Hints:
    """`names` is the class attribute, then "#id", "role=…" and "itemprop=…" where present.

    Elements with the same names share one instance. `shape` hashes the letters of the first name,
    so it is equal for the items of a list even when they are numbered.
    """

    def __init__(self, names: str, number: i64 = 0) -> None:
        self.names: Final = names
        self.number: Final = number  # its place in `Outline.hints`
        self.flags: i64 = 0
        self.shape: i64 = 0
        self.words = vec[i32]()
        if names:
            self._read(names)

    def _read(self, names: str) -> None:
        words = vec[i32](capacity=8)
        found: i64 = 0
        name: i64 = 0
        name_flags: i64 = 0
        name_words: i64 = 0
        word: i64 = 0
        after_lower = False
        in_first_name = True
        size: i64 = len(names)
        for index in range(size + 1):
            code: i64 = 32
            if index < size:
                code = ord(names[index])
            lower = 97 <= code <= 122
            upper = 65 <= code <= 90
            if word and not lower and (after_lower or not upper):
                meaning = _WORDS.get(word)
                if name_words:
                    meaning &= ~_QUALIFIER
                name_flags |= meaning
                name_words += 1
                if len(words) < _MAX_WORDS and not name_flags & _QUALIFIER:
                    words = append(words, i32(word))
                if in_first_name:
                    self.shape = mix(self.shape, word)
                word = 0
            after_lower = lower
            if upper:
                code += 32
            if lower or upper:
                word = mix(word, code)
            if code > 32:
                name = mix(name, code)
            elif name:
                found |= _NAMES.get(name)
                if not name_flags & _QUALIFIER:
                    found |= name_flags
                name = name_flags = name_words = 0
                in_first_name = False
        self.words = words
        self.flags = found & ~(_SHOWN | flags.HIDDEN) if found & _SHOWN else found


NO_HINTS: Final = Hints("")
