"""Lower case by code point. Outside ASCII, librt's calls a method of a new string each time."""

from typing import Final

from librt.strings import isalpha, tolower
from librt.vecs import vec
from mypy_extensions import i32, i64

# All of the common alphabets come before this.
_TABLE_SIZE: Final[i32] = 0x2000
_LOWER: Final = vec[i32]([tolower(code) if isalpha(code) else code for code in range(_TABLE_SIZE)])


def lower_case(code: i32) -> i32:
    return _LOWER[i64(code)] if code < _TABLE_SIZE else tolower(code)
