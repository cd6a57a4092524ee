"""A linear model over hashed words."""

from collections.abc import Iterable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from streamx.scan.word_table import WordTable


@final
class Lexicon:
    """`weights` has `width` numbers for unknown words, then as many for each of `hashes`."""

    def __init__(self, width: i64, hashes: Iterable[i32], weights: Iterable[float]) -> None:
        self.width: Final = width
        self.hashes: Final = vec[i32](hashes)
        self.weights: Final = vec[float](weights)
        self._places: Final = WordTable(len(self.hashes))
        for row in range(i64(len(self.hashes))):
            self._places.put(i64(self.hashes[row]), (row + 1) * width)

    def place_of(self, word: i64) -> i64:
        return self._places.get(word)

    def weight_of(self, word: i64) -> float:
        return self.weights[self._places.get(word)]
