"""The simplest followers of the pass."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from streamx.rules.matching import Matcher, Program
from streamx.scan import flags, tags
from streamx.scan.listener import Listener
from streamx.scan.outline import Element


@mypyc_attr(allow_interpreted_subclasses=True)
class NestingListener(Listener):
    """Ends the void elements that libxml2 lets swallow their siblings, as a browser does."""

    def __init__(self) -> None:
        self._is_void: Final[list[bool]] = []

    def start(self, name: str, attributes: dict[str, str], element: Element | None) -> None:
        self.opened(name, attributes, element)
        is_void = element is not None and element.tag.kind == tags.VOID
        self._is_void.append(is_void)
        if is_void:
            self.closed()

    def end(self) -> None:
        if self._is_void and not self._is_void.pop():
            self.closed()

    def opened(self, name: str, attributes: dict[str, str], element: Element | None) -> None:
        raise NotImplementedError

    def closed(self) -> None:
        raise NotImplementedError


@final
class Remover(NestingListener):
    """Keeps the text of the elements that match out of the outline."""

    def __init__(self, program: Program, bits: int) -> None:
        super().__init__()
        self._matcher: Final = Matcher(program)
        self._bits: Final = bits
        self._removes_all = False

    def opened(self, name: str, attributes: dict[str, str], element: Element | None) -> None:
        if self._matcher.open(name, attributes) & self._bits or self._removes_all:
            if element is not None:
                element.own |= flags.REMOVED
                element.flags |= flags.REMOVED  # the body is open already
            elif name == "html":
                self._removes_all = True

    def closed(self) -> None:
        self._matcher.close()


@final
class Audience(Listener):
    """Several listeners as one."""

    def __init__(self, listeners: list[Listener]) -> None:
        self._listeners: Final = listeners

    def start(self, name: str, attributes: dict[str, str], element: Element | None) -> None:
        for listener in self._listeners:
            listener.start(name, attributes, element)

    def data(self, text: str) -> None:
        for listener in self._listeners:
            listener.data(text)

    def end(self) -> None:
        for listener in self._listeners:
            listener.end()
