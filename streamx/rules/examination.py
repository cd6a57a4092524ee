"""Views of a page's markup, for someone who is writing a rule."""

from collections.abc import Iterator
from html import escape

from streamx.options import Options
from streamx.page import Page
from streamx.rules.listeners import Audience, NestingListener, Remover
from streamx.rules.matching import Matcher, Program
from streamx.rules.naming import path_of
from streamx.rules.recording import Node, Recording
from streamx.rules.selectors import add_selector
from streamx.scan.outline import Element
from streamx.scan.scanner import scan

_MAX_INDENT = 40
_KEPT_BY_SCRUB = ("class", "id")
_WITHOUT_END_TAG = frozenset(
    {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source"}
    | {"track", "wbr"}
)


class View:
    """The part of a page that is inside `root`, less what `remove` matches."""

    def __init__(self, root: str, remove: str, options: Options) -> None:
        self.program = Program()
        self.root_bits = add_selector(self.program, root)
        self.remove_bits = add_selector(self.program, remove) if remove.strip() else 0
        self._root = root
        self._remove = remove
        self._options = options

    def find(self, page: Page, css: str) -> Iterator[tuple[str, str]]:
        """The path and the text of each element that matches."""
        recording = Recording()
        listener = Audience([recording, Remover(self.program, self.remove_bits)])
        recording.outline = scan(page, self._options, listener=listener).outline
        shown = bytearray(len(recording.nodes))
        _mark(shown, recording.select(self._root), 1)
        _mark(shown, recording.select(self._remove) if self.remove_bits else [], 0)
        for node in recording.select(css):
            if shown[node.index]:
                yield path_of(node), node.text

    def markup(self, page: Page, scrubs: bool) -> list[str]:
        """A line for each tag and each stretch of text, indented by depth."""
        printer = _Printer(self, scrubs)
        scan(page, self._options, listener=printer)
        return printer.lines


def _mark(shown: bytearray, nodes: list[Node], state: int) -> None:
    for node in nodes:
        shown[node.index : node.end] = bytes([state]) * (node.end - node.index)


class _Printer(NestingListener):
    def __init__(self, view: View, scrubs: bool) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._view = view
        self._scrubs = scrubs
        self._matcher = Matcher(view.program)
        self._removed_at: int | None = None  # the depth of the open element that is left out
        self._open: list[tuple[str, int]] = []  # each printed element's name and line
        self._text: list[str] = []

    def opened(self, name: str, attributes: dict[str, str], element: Element | None) -> None:
        matched = self._matcher.open(name, attributes)
        if self._removed_at is not None:
            return
        if matched & self._view.remove_bits:
            self._removed_at = self._matcher.depth
        elif self._open or matched & self._view.root_bits:
            self._print_text()
            kept = (each for each in attributes if not self._scrubs or each in _KEPT_BY_SCRUB)
            written = "".join(f' {each}="{escape(attributes[each])}"' for each in kept)
            self._print(f"<{name}{written}>")
            self._open.append((name, len(self.lines)))

    def data(self, text: str) -> None:
        if self._open and self._removed_at is None:
            self._text.append(text)

    def closed(self) -> None:
        if self._removed_at == self._matcher.depth:
            self._removed_at = None
        elif self._open and self._removed_at is None:
            self._print_end()
        self._matcher.close()

    def _print_end(self) -> None:
        name, line = self._open[-1]
        end = "" if name in _WITHOUT_END_TAG else f"</{name}>"
        if line == len(self.lines):
            self.lines[-1] += self._take_text() + end
            self._open.pop()
        else:
            self._print_text()
            self._open.pop()
            self._print(end)

    def _print_text(self) -> None:
        self._print(self._take_text())

    def _take_text(self) -> str:
        text = escape(" ".join("".join(self._text).split()), quote=False)
        self._text.clear()
        return text

    def _print(self, text: str) -> None:
        if text:
            self.lines.append("  " * min(len(self._open), _MAX_INDENT) + text)
