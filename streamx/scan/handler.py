"""The one handler of parser events. It mends libxml2's nesting, and sends each event on: to the
head if it declares something, to a capture if it is not text, else to the outline's builder."""

from typing import Final, final

from mypy_extensions import i64

from streamx.errors import Filtered, LimitExceeded
from streamx.scan import flags, tags
from streamx.scan.attributes import AttributeReader
from streamx.scan.builder import Builder
from streamx.scan.captures import Capture, Drawing, RawText
from streamx.scan.events import Target, parse_markup
from streamx.scan.head import Head
from streamx.scan.hints import NO_HINTS, Hints
from streamx.scan.listener import Listener
from streamx.scan.math import Formula, formula_at
from streamx.scan.outline import NO_ATTRIBUTES, Element, Outline
from streamx.scan.tags import Tag

# Each parse of swallowed markup may find more of it.
_MAX_REPARSES: Final = 8


class ScanComplete(Exception):
    """Stops the parser once the rest of the page is not needed."""


@final
class Handler(Target):
    def __init__(
        self,
        keeps_markup: bool,
        max_depth: i64,
        max_elements: i64,
        metadata_only: bool,
        listener: Listener | None,
    ) -> None:
        self.head: Final = Head()
        self.reader: Final = AttributeReader()
        self.body_hints: Hints = NO_HINTS
        self._builder: Final = Builder(Element(tags.BODY, NO_HINTS, 0), keeps_markup)
        self._keeps_markup: Final = keeps_markup
        self._max_depth: Final = max_depth
        self._max_elements: Final = max_elements
        self._metadata_only: Final = metadata_only
        self._listener: Final = listener
        self._capture: Capture | None = None
        self._depth: i64 = 0
        self._elements: i64 = 0
        self._reparses: i64 = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._count()
        capture = self._capture
        if capture is not None:
            if capture.takes_start(name, attributes):
                self._announce(name, attributes, None)
                return
            self._end_capture(capture)
        tag = tags.tag_named(name)
        if tag.kind <= tags.VOID:
            self._start_element(tag, attributes)
        elif tag is tags.IFRAME:  # an element without content: what is in it is a fallback
            self._start_element(tag, attributes)
            self._builder.close()
            self._capture = Capture()
        elif tag.kind == tags.UNSEEN:
            self._start_unseen(tag, attributes)
        else:
            self._start_declaration(tag, attributes)

    def data(self, text: str) -> None:
        if self._listener is not None:
            self._listener.data(text)
        capture = self._capture
        if capture is not None:
            if capture.takes_data(text):
                return
            self._end_capture(capture)
        self._builder.write(text)

    def end(self) -> None:
        self._depth -= 1
        if self._listener is not None:
            self._listener.end()
        capture = self._capture
        if capture is not None:
            if capture.takes_end():
                return
            self._end_capture(capture)
        builder = self._builder
        if builder.current.ends_to_ignore:
            builder.current.ends_to_ignore -= 1
        elif builder.current.parent >= 0:
            builder.close()
            if self._metadata_only and self.head.is_enough(builder.outline):
                raise ScanComplete

    def finish(self) -> Outline:
        if self._capture is not None:
            self._end_capture(self._capture)
        self._builder.outline.hints = self.reader.all_hints()
        return self._builder.finish()

    def _count(self) -> None:
        self._depth += 1
        self._elements += 1
        if self._depth > self._max_depth:
            raise LimitExceeded("too-deep", f"elements nest deeper than {self._max_depth} levels")
        if self._elements > self._max_elements:
            raise Filtered("too-many-elements", f"more than {self._max_elements} elements")

    def _announce(self, name: str, attributes: dict[str, str], element: Element | None) -> None:
        if self._listener is not None:
            self._listener.start(name, attributes, element)

    def _start_element(self, tag: Tag, attributes: dict[str, str]) -> None:
        builder = self._builder
        if attributes is NO_ATTRIBUTES:
            element = Element(tag, NO_HINTS, tag.flags)
        else:
            reader = self.reader
            reader.read(attributes)
            element = Element(tag, reader.hints, tag.flags | reader.flags)
            if self._keeps_markup or tag is tags.OL:
                element.attributes = attributes
            if reader.has_metadata:
                self.head.annotate(element, attributes)
        if tag is tags.DIALOG and "open" not in attributes:
            element.own |= flags.HIDDEN
        self._announce(tag.name, attributes, element)
        if element.own & flags.MATH or tag is tags.IMG:
            element.own &= ~flags.MATH
            self._capture = formula_at(tag, attributes)
            if self._capture is not None:
                self._open_formula(element)
                return
            if tag is tags.IMG:
                self.head.image(element, attributes)
        if tag.kind == tags.LINE_BREAK:
            builder.break_line()
        builder.open(element)
        if tag.kind == tags.VOID:
            builder.close()
            builder.current.ends_to_ignore += 1

    def _start_unseen(self, tag: Tag, attributes: dict[str, str]) -> None:
        self._announce(tag.name, attributes, None)
        self._builder.end_run()
        if tag is tags.TEMPLATE and "shadowrootmode" in attributes:
            self._builder.current.ends_to_ignore += 1
        elif tag is tags.SVG:
            self._capture = Drawing()
        elif tag is tags.TITLE or (tag is tags.SCRIPT and self.head.wants_script(attributes)):
            self._capture = RawText(tag, attributes)
        elif tag is tags.SCRIPT and (formula := formula_at(tag, attributes)) is not None:
            self._capture = formula
            self._open_formula(Element(tags.SPAN, NO_HINTS, 0))
        else:
            self._capture = Capture()

    def _start_declaration(self, tag: Tag, attributes: dict[str, str]) -> None:
        current = self._builder.current
        is_body = tag.name == "body"
        self._announce(tag.name, attributes, self._builder.outline.body if is_body else None)
        self._builder.end_run()
        self.head.declare(tag.name, attributes, current)
        if is_body and self.body_hints is NO_HINTS:
            self.reader.read(attributes)
            self.body_hints = self.reader.hints
        current.ends_to_ignore += 1

    def _open_formula(self, element: Element) -> None:
        # A renderer hides the copies of a formula from each other's readers, not the formula.
        element.own = (element.own & flags.REMOVED) | flags.MATH
        self._builder.open(element)

    def _end_capture(self, capture: Capture) -> None:
        self._capture = None
        builder = self._builder
        if isinstance(capture, Formula):
            builder.write(capture.text())
            builder.close()
            if capture.ends_with_space:
                builder.write(" ")
        elif isinstance(capture, RawText):
            self.head.raw_text(capture.tag.name, capture.attributes, capture.text())
        elif isinstance(capture, Drawing) and capture.depth:
            markup = capture.swallowed_markup()
            if markup and self._reparses < _MAX_REPARSES:
                self._reparses += 1
                parse_markup(markup, self)
        builder.current.ends_to_ignore += capture.depth
