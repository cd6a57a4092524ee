"""Follows the pass, and gathers the elements that a rule's selectors match.

A piece of text belongs to one record, and to one match of each field. So what is gathered grows
with the page, even where matches nest.
"""

from typing import Final, final

from mypy_extensions import i64

from streamx.rules.listeners import NestingListener
from streamx.rules.matching import Matcher, Program, Scope
from streamx.scan import flags, tags
from streamx.scan.outline import Element

_NOWHERE: Final[i64] = -1


@final
class Query:
    """One field's selectors, as bits. `content` and `removes` are relative to `scope`."""

    def __init__(self, select: int, scope: Scope, attribute: str | None) -> None:
        self.select: Final = select
        self.scope: Final = scope
        self.attribute: Final = attribute
        self.content = 0
        self.removes = 0


@final
class Plan:
    """All of one rule's selectors. Without a `record_scope`, the page is the one record."""

    def __init__(self) -> None:
        self.program: Final = Program()
        self.queries: Final[list[Query]] = []
        self.record = 0
        self.record_scope: Scope | None = None


@final
class Match:
    """An element's text is its range in the outline, less `holes`; failing that, it is `pieces`."""

    def __init__(self, element: Element | None, is_root: bool) -> None:
        self.element: Final = element
        self.is_root: Final = is_root  # `html`, for which the outline's body stands
        self.is_attribute = False
        self.holes: Final[list[Element]] = []
        self.pieces: Final[list[str]] = []

    def is_in_outline(self) -> bool:
        element = self.element
        if element is None or self.is_attribute:
            return self.is_root
        return not element.flags & flags.MUTED

    def is_removed(self) -> bool:
        element = self.element
        return element is not None and element.flags & flags.REMOVED != 0


@final
class Gathered:
    """The matches of one field in one record."""

    def __init__(self, query: Query) -> None:
        self.matches: Final[list[Match]] = []
        self.removed: Final[list[Element]] = []  # by `removes`
        self._query: Final = query
        self._has_container = False
        # The depths of the open match, and of the open element in it that is left out
        self._match_depth = _NOWHERE
        self._hole_depth = _NOWHERE

    def start(
        self,
        matcher: Matcher,
        matched: int,
        name: str,
        attributes: dict[str, str],
        element: Element | None,
    ) -> None:
        query = self._query
        if self._hole_depth != _NOWHERE:
            return
        if matched & query.removes:
            self.leave_out(element, matcher.depth)
            if element is not None:
                self.removed.append(element)
            return
        if self._match_depth != _NOWHERE:
            self._start_in_match(name, matcher.depth)
        elif not query.content:
            if matched & query.select:
                matcher.enter(query.scope)
                self._add(name, attributes, element, matcher.depth)
        elif matched & query.content:
            self._add(name, attributes, element, matcher.depth)
        elif matched & query.select and not self._has_container:
            self._has_container = True
            matcher.enter(query.scope)

    def data(self, text: str) -> None:
        if self._match_depth != _NOWHERE and self._hole_depth == _NOWHERE:
            match = self.matches[-1]
            if not match.is_in_outline():
                match.pieces.append(text)

    def end(self, depth: i64) -> None:
        if depth == self._hole_depth:
            self._hole_depth = _NOWHERE
        if depth == self._match_depth:
            self._match_depth = _NOWHERE

    def leave_out(self, element: Element | None, depth: i64) -> None:
        if self._hole_depth == _NOWHERE:
            self._hole_depth = depth
            if element is not None and self._match_depth != _NOWHERE:
                self.matches[-1].holes.append(element)

    def _start_in_match(self, name: str, depth: i64) -> None:
        match = self.matches[-1]
        if match.is_in_outline():
            return
        if name == "script" or name == "style" or name == "svg":
            self._hole_depth = depth
        elif tags.tag_named(name).kind != tags.INLINE:
            match.pieces.append("\n")

    def _add(
        self, name: str, attributes: dict[str, str], element: Element | None, depth: i64
    ) -> None:
        attribute = self._query.attribute
        if attribute is None:
            self.matches.append(Match(element, name == "html"))
            self._match_depth = depth
        elif attribute in attributes:
            match = Match(element, False)
            match.is_attribute = True
            match.pieces.append(attributes[attribute])
            self.matches.append(match)


@final
class Record:
    """`whole` is the element that `$select` matched, less the records inside it."""

    def __init__(self, plan: Plan, whole: Match, depth: i64) -> None:
        self.whole: Final = whole
        self.fields: Final = [Gathered(query) for query in plan.queries]
        self.depth: Final = depth


@final
class Gatherer(NestingListener):
    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._plan: Final = plan
        self._matcher: Final = Matcher(plan.program)
        # Fields that start from `$select` match nothing in the record of the whole page.
        self._record = Record(plan, Match(None, True), 0)
        self._outer_records: Final[list[Record]] = []
        self.records: Final[list[Record]] = [self._record] if plan.record_scope is None else []

    def opened(self, name: str, attributes: dict[str, str], element: Element | None) -> None:
        matcher = self._matcher
        matched = matcher.open(name, attributes)
        scope = self._plan.record_scope
        if scope is not None and matched & self._plan.record:
            matcher.enter(scope)
            self._start_record(Match(element, name == "html"))
            matched = scope.bit  # which selects it for the fields that have no `select`
        for gathered in self._record.fields:
            gathered.start(matcher, matched, name, attributes, element)

    def data(self, text: str) -> None:
        for gathered in self._record.fields:
            gathered.data(text)

    def closed(self) -> None:
        depth = self._matcher.depth
        if depth == self._record.depth:
            self._record = self._outer_records.pop()
        for gathered in self._record.fields:
            gathered.end(depth)
        self._matcher.close()

    def _start_record(self, whole: Match) -> None:
        outer = self._record
        for gathered in outer.fields:
            gathered.leave_out(whole.element, self._matcher.depth)
        if whole.element is not None:
            outer.whole.holes.append(whole.element)
        self._outer_records.append(outer)
        self._record = Record(self._plan, whole, self._matcher.depth)
        self.records.append(self._record)
