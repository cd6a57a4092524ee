"""The stretches of text that read otherwise than they stand: formulas and scripts."""

import re
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from streamx.render.scope import scope_of
from streamx.render.scripts import script_text
from streamx.scan import flags, tags
from streamx.scan.latex import between_dollars, has_notation, is_prose
from streamx.scan.outline import Block, Element, Outline
from streamx.selection.spans import Span

# A longer script is a note in small print.
_MAX_SCRIPT_SIZE: Final[i64] = 64
_ENVIRONMENTS: Final = r"(?:equation|align|alignat|gather|multline|eqnarray|displaymath)\*?"
# No form reads past the next opening of its own kind, so a search is linear. A single dollar
# follows Pandoc's rule, which leaves prices alone, unless a command shows that it is LaTeX.
_RAW_FORMULA: Final = rf"""(?sx)
      \$\$ (?![,/–]) [^$]++ \$\$ (?!\$)
    | \\\( (?: (?!\\\() . )+? \\\)
    | \\\[ (?!\d+\\\]) (?: (?!(?<!\\)\\\[) . )+? \\\]
    | \\begin\{{{_ENVIRONMENTS}\}} (?: (?!\\begin\{{{_ENVIRONMENTS}\}}) . )+?
      \\end\{{{_ENVIRONMENTS}\}}
    | \[latex\] (?P<shortcode> (?: (?!\[latex\]) . )+? ) \[/latex\]
    | \$latex\ (?P<wordpress> [^$]++ ) \$
    | (?<![A-Za-z0-9\\$]) \$
      (?: (?=[^$]*?\\[a-zA-Z]) [^$]++ | (?!\s) [^$]++ (?<![\s\\(]) ) \$ (?![A-Za-z0-9])
"""


@final
@mypyc_attr(acyclic=True)
class Notation:
    """The positions from `start` up to `end`, inside one span, read as `text`."""

    def __init__(self, start: i64, end: i64, text: str, is_formula: bool) -> None:
        self.start: Final = start
        self.end: Final = end
        self.text: Final = text
        self.is_formula: Final = is_formula


def notations_in(outline: Outline, spans: list[Span]) -> list[Notation]:
    """They are in document order and do not overlap."""
    found: list[Notation] = []
    if not spans:
        return found
    literal, raised = _marked_elements(outline, scope_of(outline, spans))
    scripts = _scripts(outline, raised)
    next_literal: i64 = 0
    next_script: i64 = 0
    for span in spans:
        first = len(found)
        done = span.end if span.block.box.flags & flags.VERBATIM else span.start
        may_hold_raw = _may_hold_raw_formula(span.text())
        while next_literal < len(literal) and literal[next_literal].start < span.end:
            element = literal[next_literal]
            if element.end > done:
                if may_hold_raw:
                    _add_raw_formulas(span.block, done, element.start, found)
                _add_marked_formula(span, element, found)
                done = element.end
            if element.end > span.end:
                break
            next_literal += 1
        if may_hold_raw:
            _add_raw_formulas(span.block, done, span.end, found)
        has_formula = len(found) > first
        while next_script < len(scripts) and scripts[next_script].end <= span.end:
            if scripts[next_script].start >= span.start:
                found.append(scripts[next_script])
            next_script += 1
        if has_formula:
            found[first:] = _without_overlaps(found[first:])
    return found


def _marked_elements(outline: Outline, scope: Element) -> tuple[list[Element], list[Element]]:
    """The outermost code and formulas, which hold no raw LaTeX, and the scripts."""
    literal: list[Element] = []
    raised: list[Element] = []
    past_literal: i64 = 0
    for index in range(scope.index, scope.end_index):
        element = outline.elements[index]
        if element.chars == 0:
            continue
        if element.tag.number == tags.SUP.number and not element.flags & flags.VERBATIM:
            raised.append(element)
        elif index >= past_literal and (
            element.flags & (flags.CODE | flags.MATH) or _is_bare_formula(outline, element)
        ):
            literal.append(element)
            past_literal = element.end_index
    return literal, raised


def _is_bare_formula(outline: Outline, element: Element) -> bool:
    """LaTeX without delimiters, in an element that is named for a script to render it."""
    if not element.hints.flags & flags.MATH or element.tags:
        return False
    text = outline.text_of(element)
    if re.search(_RAW_FORMULA, text) or re.search(r"(?:\b[^\W\d_]{3,} ){3}", text):
        return False
    return has_notation(text) or (element.hints.names.startswith("math ") and not is_prose(text))


def _add_marked_formula(span: Span, element: Element, found: list[Notation]) -> None:
    if element.flags & flags.CODE or element.start < span.start - 1 or element.end > span.end:
        return
    block = span.block
    start = element.start if element.start > span.start else span.start
    text = block.text[start - block.start : element.end - block.start].lstrip()
    start = element.end - len(text)
    if not element.own & flags.MATH:
        text = between_dollars(text, "display" in element.hints.names)
    if len(text) > 2 and text.startswith("$") and text.endswith("$"):
        found.append(Notation(start, element.end, text, True))


def _may_hold_raw_formula(text: str) -> bool:
    return (
        "\\" in text
        or ("$" in text and text.count("$") > 1)
        or ("[" in text and "[/latex]" in text)
    )


def _add_raw_formulas(block: Block, start: i64, end: i64, found: list[Notation]) -> None:
    if end <= start:
        return
    for match in re.finditer(_RAW_FORMULA, block.text[start - block.start : end - block.start]):
        source: str = match["shortcode"] or match["wordpress"] or match[0]
        text = between_dollars(source, source.startswith("\\begin") and match.lastgroup is None)
        if text and not is_prose(source):
            found.append(Notation(start + match.start(), start + match.end(), text, True))


def _scripts(outline: Outline, raised: list[Element]) -> list[Notation]:
    found: list[Notation] = []
    for element in sorted(raised, key=_closing_order):
        block = outline.blocks[outline.block_at(element.start)]
        if element.start < block.start or element.end - element.start > _MAX_SCRIPT_SIZE:
            continue
        text = block.text
        start = element.start - block.start
        end = element.end - block.start
        if end > len(text):
            continue
        while start < end - 1 and text[start].isspace():
            start += 1
        # Scripts inside this one have closed already, and become part of it.
        inner = ""
        done = end
        while found and found[-1].start >= element.start:
            nested = found.pop()
            inner = nested.text + text[nested.end - block.start : done] + inner
            done = nested.start - block.start
        inner = text[start:done] + inner
        before = text[start - 1] if start else ""
        reading = script_text(before, inner, text[end : end + 1], element.tag.name == "sup")
        if reading != text[start:end]:
            found.append(Notation(block.start + start, element.end, reading, False))
    return found


def _closing_order(element: Element) -> tuple[int, int]:
    return element.end_index, -element.index


def _without_overlaps(notations: list[Notation]) -> list[Notation]:
    """Formulas win over the scripts that they touch."""
    kept: list[Notation] = []
    for notation in sorted(notations, key=lambda each: each.start):
        if notation.is_formula and kept and kept[-1].end > notation.start:
            kept.pop()
        if not kept or kept[-1].end <= notation.start:
            kept.append(notation)
    return kept


@final
class Reader:
    """Gives the text of spans, which must be asked for in document order."""

    def __init__(self, outline: Outline, spans: list[Span]) -> None:
        self._notations: Final = notations_in(outline, spans)
        self._next: i64 = 0

    def text_of(self, span: Span) -> str:
        notations = self._notations
        if self._next == len(notations) or notations[self._next].end > span.end:
            return span.text()
        text = span.block.text
        offset = span.block.start
        parts: list[str] = []
        done = span.start
        while self._next < len(notations) and notations[self._next].end <= span.end:
            notation = notations[self._next]
            self._next += 1
            parts.append(text[done - offset : notation.start - offset])
            parts.append(notation.text)
            done = notation.end
        parts.append(text[done - offset : span.end - offset])
        return "".join(parts)
