"""CSS selectors, matched as elements open.

Each compound selector is a *step* with a bit of its own. An open element keeps the bits of the
steps that it, its ancestors and its children so far have matched, which is all that a combinator
asks. So an element costs one test a step, however deep or wide the page is.
"""

from typing import Final, final

from mypy_extensions import i64

# Where the step before must have matched
ANYWHERE: Final[i64] = 0
ANCESTOR: Final[i64] = 1
PARENT: Final[i64] = 2
PREVIOUS_SIBLING: Final[i64] = 3
EARLIER_SIBLING: Final[i64] = 4

# How an attribute is compared
EXISTS: Final[i64] = 0
EQUALS: Final[i64] = 1
DIFFERS: Final[i64] = 2
HAS_WORD: Final[i64] = 3
HAS_SUBTAG: Final[i64] = 4
STARTS: Final[i64] = 5
ENDS: Final[i64] = 6
CONTAINS: Final[i64] = 7

# The bit of the document, which is the root element's parent
DOCUMENT: Final = 1

_ASCII_LOWER: Final = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


@final
class AttributeTest:
    def __init__(self, name: str, operator: i64, value: str, ignores_case: bool = False) -> None:
        self._name: Final = name
        self._operator: Final = operator
        self._value: Final = value.translate(_ASCII_LOWER) if ignores_case else value
        self._ignores_case: Final = ignores_case
        is_word = not any(_is_space(ord(letter)) for letter in value)
        self._can_be_part: Final = value != "" and (is_word or operator != HAS_WORD)

    def passes(self, attributes: dict[str, str]) -> bool:
        operator = self._operator
        wanted = self._value
        found = attributes.get(self._name)
        if found is None:
            return operator == DIFFERS and wanted != ""
        if self._ignores_case:
            found = found.translate(_ASCII_LOWER)
        if operator == EXISTS:
            return True
        if operator == EQUALS:
            return found == wanted
        if operator == DIFFERS:
            return found != wanted
        if operator == HAS_SUBTAG:
            return found == wanted or found.startswith(wanted + "-")
        if not self._can_be_part:
            return False
        if operator == HAS_WORD:
            return _has_word(found, wanted)
        if operator == STARTS:
            return found.startswith(wanted)
        return found.endswith(wanted) if operator == ENDS else wanted in found


def _is_space(code: i64) -> bool:
    return code == 32 or code == 9 or code == 10 or code == 12 or code == 13


def _has_word(text: str, word: str) -> bool:
    start = text.find(word)
    while start >= 0:
        end = start + len(word)
        if (start == 0 or _is_space(ord(text[start - 1]))) and (
            end == len(text) or _is_space(ord(text[end]))
        ):
            return True
        start = text.find(word, end)
    return False


@final
class PositionTest:
    """Whether an element's place among its siblings is `every` × n + `offset`, for an n ≥ 0."""

    def __init__(self, every: int, offset: int, of_type: bool) -> None:
        self._every: Final = every
        self._offset: Final = offset
        self.of_type: Final = of_type

    def passes(self, place: int) -> bool:
        distance = place - self._offset
        if self._every == 0:
            return distance == 0
        return distance % self._every == 0 and distance // self._every >= 0


@final
class Step:
    """The steps that its `:is` and `:not` refer to come before it in the program."""

    def __init__(self, relation: i64, follows: int) -> None:
        self.bit = 0
        self.relation: Final = relation
        self.follows: Final = follows
        self.name: str | None = None
        self.attributes: Final[list[AttributeTest]] = []
        self.positions: Final[list[PositionTest]] = []
        self.one_of_each: Final[list[int]] = []
        self.none_of = 0


@final
class Scope:
    """An element that selectors are relative to. The matcher is told when one opens."""

    def __init__(self, bit: int, outer: Scope | None) -> None:
        self.bit: Final = bit
        self.outer: Final = outer
        self.inner_bits = 0


@final
class Program:
    """The steps of any number of selectors. It does not change once matching has begun."""

    def __init__(self) -> None:
        self.steps: Final[list[Step]] = []
        self.counts_types = False
        self._last_bit = DOCUMENT

    def add(self, step: Step, scope: Scope | None) -> int:
        step.bit = self._new_bit(scope)
        self.steps.append(step)
        if any(position.of_type for position in step.positions):
            self.counts_types = True
        return step.bit

    def new_scope(self, outer: Scope | None) -> Scope:
        return Scope(self._new_bit(outer), outer)

    def _new_bit(self, scope: Scope | None) -> int:
        self._last_bit <<= 1
        while scope is not None:
            scope.inner_bits |= self._last_bit
            scope = scope.outer
        return self._last_bit


@final
class _Frame:
    """An open element, and the steps that have matched around it."""

    def __init__(self) -> None:
        self.itself = DOCUMENT
        self.lineage = DOCUMENT  # itself and its ancestors
        self.last_child = 0
        self.any_child = 0
        self.children = 0
        self.children_by_name: Final[dict[str, int]] = {}

    def matched_by(self, relation: i64) -> int:
        """The steps matched by what stands in that relation to its next child."""
        if relation == ANCESTOR:
            return self.lineage
        if relation == PARENT:
            return self.itself
        return self.last_child if relation == PREVIOUS_SIBLING else self.any_child


@final
class Matcher:
    """One page's way through a program."""

    def __init__(self, program: Program) -> None:
        self.depth: i64 = 0
        self._program: Final = program
        self._frames: Final = [_Frame()]

    def open(self, name: str, attributes: dict[str, str]) -> int:
        """The bits of the steps that an element matches."""
        parent = self._frames[self.depth]
        parent.children += 1
        if self._program.counts_types:
            parent.children_by_name[name] = parent.children_by_name.get(name, 0) + 1
        matched = 0
        for step in self._program.steps:
            if step.relation != ANYWHERE and not parent.matched_by(step.relation) & step.follows:
                continue
            wanted = step.name
            if (wanted is None or wanted == name) and _passes(
                step, name, attributes, parent, matched
            ):
                matched |= step.bit
        parent.last_child = matched
        parent.any_child |= matched
        self._push(matched, parent.lineage | matched)
        return matched

    def close(self) -> None:
        self.depth -= 1

    def enter(self, scope: Scope) -> None:
        """Make the element that has just opened the one that a scope's selectors start from."""
        frame = self._frames[self.depth]
        frame.itself = frame.itself & ~scope.inner_bits | scope.bit
        frame.lineage = frame.lineage & ~scope.inner_bits | scope.bit

    def _push(self, itself: int, lineage: int) -> None:
        self.depth += 1
        if self.depth == len(self._frames):
            self._frames.append(_Frame())
        frame = self._frames[self.depth]
        frame.itself = itself
        frame.lineage = lineage
        frame.last_child = frame.any_child = frame.children = 0
        if self._program.counts_types:
            frame.children_by_name.clear()


def _passes(
    step: Step, name: str, attributes: dict[str, str], parent: _Frame, matched: int
) -> bool:
    for test in step.attributes:
        if not test.passes(attributes):
            return False
    for position in step.positions:
        place = parent.children_by_name[name] if position.of_type else parent.children
        if not position.passes(place):
            return False
    for choices in step.one_of_each:
        if not matched & choices:
            return False
    return not matched & step.none_of
