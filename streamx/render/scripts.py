"""Superscripts and subscripts in plain text, where 10⁹ must not become 109."""

from typing import Final

_PLAIN: Final = "0123456789+-−–"
_RAISED: Final = str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_LOWERED: Final = str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋")
_ORDINAL_ENDINGS: Final = frozenset(
    ["st", "nd", "rd", "th", "e", "er", "re", "ère", "ème", "o", "a", "º", "ª"]
)


def script_text(before: str, text: str, after: str, is_raised: bool) -> str:
    """How a `sup` or `sub` reads between two characters, either of which may be missing."""
    after_number = before.isdigit()
    if not is_raised and not after_number and not after.isdigit():
        return text  # H2O and x1 are how people type these
    if not before.strip() and not after.isalnum():
        return text  # it stands alone
    if not text.strip(_PLAIN):
        return text.translate(_RAISED if is_raised else _LOWERED)
    starts_a_term = text[0].isalnum() or text[0] in _PLAIN
    has_base = before.isalnum() or before == ")"
    if not starts_a_term or not has_base or text.lower() in _ORDINAL_ENDINGS:
        return text
    if not after_number and len(text) > 1 and text.isalpha():
        return text  # an abbreviation or a trade mark
    is_bare = len(text) == 1 and not after.isalnum()
    return ("^" if is_raised else "_") + (text if is_bare else f"({text})")
