"""A paragraph's runs as Markdown.

CommonMark honours an emphasis delimiter only between certain neighbours. Where it would not, the
emphasis is left out: stray asterisks would change the text.
"""

import re
from string import punctuation
from typing import Final, final
from unicodedata import category

from mypy_extensions import i64

from streamx.render import escapes, nodes
from streamx.render.escapes import escaped, guarded_formula, last_closer
from streamx.render.nodes import Run

_EMPHASIS: Final[i64] = nodes.BOLD | nodes.ITALIC | nodes.STRUCK
_WRAPPING: Final[i64] = _EMPHASIS | nodes.LINKED
_ATOMS: Final[i64] = nodes.FORMULA | nodes.IMAGE
# Of two that cover the same text, the earlier goes outside.
_NESTING: Final[list[i64]] = [nodes.STRUCK, nodes.BOLD, nodes.ITALIC, nodes.LINKED]
_DELIMITERS: Final[dict[int, str]] = {nodes.STRUCK: "~~", nodes.BOLD: "**", nodes.ITALIC: "*"}
_BACKTICKS: Final = re.compile("`+")
_IN_TARGET: Final = re.compile(r"[()]|&(?=#?\w+;)")
# Punctuation that can step out of an emphasis and mean the same
_MOVABLE: Final = ".,:;!?\"'“”‘’«»„…–—。，、：；！？（）「」『』【】《》"


def inline_markdown(runs: list[Run], ignored: i64) -> str:
    """`ignored` has the marks that the passage's own kind makes needless."""
    if len(runs) == 1 and not runs[0].marks:
        return escaped(runs[0].reading, escapes.ENDS_PASSAGE)
    merged = _merged(runs, ignored | nodes.RAISED | nodes.LOWERED)
    return _Passage(merged).between(0, len(merged), 0, " ", " ")


def backticks_around(code: str, least: int) -> str:
    if "`" not in code:
        return "`" * least
    return "`" * max(least, max(map(len, _BACKTICKS.findall(code))) + 1)


def _merged(runs: list[Run], ignored: i64) -> list[Run]:
    merged: list[Run] = []
    texts: list[str] = []
    for run in runs:
        marks = run.marks & ~ignored
        if marks & nodes.FORMULA:
            marks &= nodes.FORMULA | nodes.LINKED  # an asterisk in it could close an emphasis
        link = run.link if marks & nodes.LINKED else ""
        if not merged or marks & _ATOMS or marks != merged[-1].marks or link != merged[-1].link:
            if merged:
                merged[-1].text = "".join(texts)
                texts.clear()
            merged.append(Run("", marks, link))
            merged[-1].source = run.source
        texts.append(run.reading)
    merged[-1].text = "".join(texts)
    return merged


@final
class _Passage:
    def __init__(self, runs: list[Run]) -> None:
        self._runs: Final = runs
        self._context: i64 = 0
        closers = ""
        for run in reversed(runs):
            if run.marks & nodes.FORMULA:
                self._context = escapes.AMONG_FORMULAS
                if run.marks & nodes.LINKED:
                    run.text = run.text.replace("[", "{\\lbrack}").replace("]", "{\\rbrack}")
                run.text = guarded_formula(run.text, closers)
                closers = "".join(
                    [sign for sign in "*_~" if sign in closers or last_closer(run.text, sign) > 0]
                )
            elif run.marks & _EMPHASIS:
                closers = "*~_" if "_" in closers else "*~"

    def between(self, start: i64, end: i64, applied: i64, before: str, after: str) -> str:
        """Some runs, inside the marks `applied` and between two characters.

        Each call within this one applies another mark, so they nest four deep at most.
        """
        parts: list[str] = []
        while start < end:
            mark: i64 = 0
            stop = start + 1
            if self._runs[start].marks & _WRAPPING & ~applied:
                mark, stop = self._widest_mark(start, end, applied)
            if mark == 0:
                text = self._single(start, applied, before)
            elif mark == nodes.LINKED:
                label = self.between(start, stop, applied | mark, " ", " ")
                text = f"[{label}]({_target(self._runs[start].link)})"
            else:
                following = after if stop == end else self._first_character(stop, applied)
                text = self._emphasised(start, stop, applied, mark, before, following)
            # Two pieces must not meet as the start of an image or the target of a link.
            if parts and before == "!" and text.startswith("["):
                parts[-1] = parts[-1][:-1] + "\\!"
            elif parts and before == "]" and text.startswith("("):
                text = "\\" + text
            parts.append(text)
            before = text[-1:] or before
            start = stop
        return "".join(parts)

    def _widest_mark(self, start: i64, end: i64, applied: i64) -> tuple[i64, i64]:
        runs = self._runs
        widest: i64 = 0
        reach = start
        for mark in _NESTING:
            stop = start
            while stop < end and runs[stop].marks & mark & ~applied:
                if mark == nodes.LINKED and runs[stop].link != runs[start].link:
                    break
                stop += 1
            if stop > reach:
                widest = mark
                reach = stop
        return widest, reach

    def _first_character(self, index: i64, applied: i64) -> str:
        run = self._runs[index]
        return "[" if run.marks & (nodes.LINKED & ~applied | nodes.IMAGE) else run.text[0]

    def _emphasised(
        self, start: i64, end: i64, applied: i64, mark: i64, before: str, after: str
    ) -> str:
        delimiter = _DELIMITERS[mark]
        text = self.between(start, end, applied | mark, " ", " ")
        core = text.strip()
        if core and not _flanks(core[0], before):
            core = core.lstrip(_MOVABLE + " ")
        first = text.find(core)
        if core and not _flanks(core[-1], after):
            core = core.rstrip(_MOVABLE + " ")
        head = text[:first]
        tail = text[first + len(core) :]
        outside = head[-1:] or before
        if (
            core.strip() == core != ""
            and outside != delimiter[0]
            and not core.endswith("\\")
            and _flanks(core[0], outside)
            and _flanks(core[-1], tail[:1] or after)
            # Inside another emphasis, it must be unable to close that one.
            and (not applied & _EMPHASIS or outside.isspace() or _only_opens(core[0], outside))
        ):
            return head + delimiter + core + delimiter + tail
        return self.between(start, end, applied | mark, before, after)

    def _single(self, index: i64, applied: i64, before: str) -> str:
        run = self._runs[index]
        text = run.text
        if run.marks & nodes.FORMULA:
            return " " + text if before == "$" else text
        if run.marks & nodes.IMAGE:
            return f"![{escaped(text, escapes.IN_LINK)}]({_target(run.source)})"
        in_link = applied & nodes.LINKED != 0
        # Touching spans would merge, and "]:" could make a link into a definition.
        if run.marks & nodes.CODE and before != "`" and not (in_link and "]:" in text):
            return "\n".join([code_span(line) for line in text.split("\n")])
        context = self._context | (escapes.IN_LINK if in_link else 0)
        if run.marks & nodes.STRUCK:
            context |= escapes.IS_STRUCK
        if index == len(self._runs) - 1 and not run.marks & _WRAPPING:
            context |= escapes.ENDS_PASSAGE
        return escaped(text, context)


def code_span(code: str) -> str:
    if not code.strip():
        return code
    fence = backticks_around(code, 1)
    needs_padding = code[0] == "`" or code[-1] == "`" or (code[0] == " " and code[-1] == " ")
    return f"{fence} {code} {fence}" if needs_padding else fence + code + fence


def _target(url: str) -> str:
    return _IN_TARGET.sub(r"\\\g<0>", url) if "(" in url or ")" in url or ";" in url else url


def _flanks(inside: str, outside: str) -> bool:
    """Whether a delimiter works here, in parsers that count symbols as punctuation or do not."""
    return outside.isspace() or _is_wordlike(inside) or _is_punctuation(outside)


def _only_opens(inside: str, outside: str) -> bool:
    return _is_wordlike(inside) and _is_punctuation(outside)


def _is_wordlike(character: str) -> bool:
    return character.isalnum() or category(character)[0] not in "PS"


def _is_punctuation(character: str) -> bool:
    return character in punctuation or category(character)[0] == "P"
