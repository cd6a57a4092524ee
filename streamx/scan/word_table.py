"""Words by their hash, so that looking one up allocates nothing."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64


def mix(hashed: i64, code: i64) -> i64:
    """One step of a 31-bit FNV hash. Unlike `hash`, it is the same in every process."""
    return ((hashed ^ code) * 16777619) & 0x7FFFFFFF


def hash_of(word: str) -> i64:
    hashed: i64 = 0
    for index in range(i64(len(word))):
        hashed = mix(hashed, ord(word[index]))
    return hashed


@final
class WordTable:
    """A 31-bit number for each of at most `capacity` hashes, and 0 for any other."""

    def __init__(self, capacity: i64) -> None:
        slots: i64 = 64
        while slots < 2 * capacity:
            slots *= 2
        self._mask: Final = slots - 1
        self._entries: Final = vec[i64]([0] * slots)  # a hash in the high half, its number below

    def get(self, hashed: i64) -> i64:
        return self._entries[self._slot(hashed)] & 0xFFFFFFFF

    def put(self, hashed: i64, number: i64) -> None:
        self._entries[self._slot(hashed)] = hashed << 32 | number

    def _slot(self, hashed: i64) -> i64:
        slot = (hashed ^ (hashed >> 13)) & self._mask
        while self._entries[slot] >> 32 != hashed and self._entries[slot] != 0:
            slot = (slot + 1) & self._mask
        return slot
