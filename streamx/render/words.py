"""How long a text is to read, in any script."""

from typing import Final

from librt.strings import isalnum, isspace
from librt.vecs import vec
from mypy_extensions import i32, i64

# Brysbaert's 2019 review of silent reading of non-fiction
WORDS_A_MINUTE: Final = 238

# Scripts without spaces count by the character, in sixtieths of a word: the usual word has 1.5
# Chinese characters, 2.5 kana or 4 Thai letters.
_WHOLE: Final[i64] = 60
_IDEOGRAPH: Final[i64] = 40
_KANA: Final[i64] = 24
_SOUTH_EAST_ASIAN: Final[i64] = 15
_ASCII_WORD: Final = vec[i64]([int(chr(code).isalnum()) for code in range(128)])


def count_words(text: str) -> int:
    total: i64 = 0
    counted: i64 = 0  # 1 once the word at hand has been
    for index in range(i64(len(text))):
        code: i32 = ord(text[index])
        if code < 128:
            # Arithmetic, as a branch at every space would be mispredicted.
            is_word = _ASCII_WORD[i64(code)]
            total += _WHOLE * (is_word & ~counted)
            counted = (counted | is_word) & i64(code > 32)
        elif code >= 0x0E00 and (share := _share_of_word(code)):
            total += share
            counted = 0
        elif counted:
            counted = i64(not isspace(code))
        elif isalnum(code):
            total += _WHOLE
            counted = 1
    return (total + _WHOLE - 1) // _WHOLE


def reading_minutes(words: int) -> int:
    return (words + WORDS_A_MINUTE - 1) // WORDS_A_MINUTE


def _share_of_word(code: i32) -> i64:
    if 0x3400 <= code <= 0x9FFF or 0xF900 <= code <= 0xFAFF or 0x20000 <= code <= 0x323AF:
        return _IDEOGRAPH
    if 0x3041 <= code <= 0x30FF or 0xFF66 <= code <= 0xFF9F:
        return _KANA
    # Thai, Lao, Tibetan, Burmese and Khmer
    return _SOUTH_EAST_ASIAN if code <= 0x109F or 0x1780 <= code <= 0x17FF else 0
