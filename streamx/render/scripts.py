"""Superscripts and subscripts in plain text, where 10⁹ must not become 109."""

from typing import Final, final

from mypy_extensions import i64

from streamx.scan.outline import Outline
from streamx.selection.spans import Span

_PLAIN: Final = "0123456789+-−–"
_RAISED: Final = str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_LOWERED: Final = str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋")
_ORDINAL_ENDINGS: Final = frozenset(
    ["st", "nd", "rd", "th", "e", "er", "re", "ère", "ème", "o", "a", "º", "ª"]
)


def script_text(before: str, text: str, is_raised: bool) -> str:
    """How a `sup` or `sub` reads after the character `before`."""
    after_number = before.isdigit()
    if not is_raised and not after_number:
        return text  # H2O and x1 are how people type these
    if not text.strip(_PLAIN):
        return text.translate(_RAISED if is_raised else _LOWERED)
    starts_a_term = text[0].isalnum() or text[0] in _PLAIN
    if not starts_a_term or not before.isalnum() or text.lower() in _ORDINAL_ENDINGS:
        return text
    if not after_number and len(text) > 1 and text.isalpha():
        return text  # an abbreviation or a trade mark
    return ("^" if is_raised else "_") + (text if len(text) == 1 else f"({text})")


@final
class Scripts:
    """Gives the text of spans, which must be asked for in document order."""

    def __init__(self, outline: Outline) -> None:
        self._raised: Final = outline.raised
        self._next: i64 = 0

    def text_of(self, span: Span) -> str:
        raised = self._raised
        if self._next == len(raised) or raised[self._next].end > span.end:
            return span.text()
        text = span.block.text
        offset = span.block.start
        parts: list[str] = []
        done = span.start
        while self._next < len(raised) and raised[self._next].end <= span.end:
            element = raised[self._next]
            self._next += 1
            if element.start >= done and element.start > offset:
                inner = text[element.start - offset : element.end - offset]
                before = text[element.start - offset - 1]
                parts.append(text[done - offset : element.start - offset])
                parts.append(script_text(before, inner, element.tag.name == "sup"))
                done = element.end
        parts.append(text[done - offset : span.end - offset])
        return "".join(parts)
