"""Subtrees that are not the page's text. The handler offers a capture every event until it
declines one, and then handles that event itself."""

from typing import Final, final

from mypy_extensions import i64

from streamx.scan import tags
from streamx.scan.tags import Tag


class Capture:
    """Takes a whole subtree, and keeps nothing of it."""

    def __init__(self) -> None:
        self.depth: i64 = 1  # elements that it has opened and not yet closed

    def takes_start(self, name: str, attributes: dict[str, str]) -> bool:
        if self.depth == 0:
            return False
        self.depth += 1
        return True

    def takes_data(self, text: str) -> bool:
        return self.depth > 0

    def takes_end(self) -> bool:
        if self.depth == 0:
            return False
        self.depth -= 1
        return True


@final
class RawText(Capture):
    """The text of a `title` or a `script`."""

    def __init__(self, tag: Tag, attributes: dict[str, str]) -> None:
        super().__init__()
        self.tag: Final = tag
        self.attributes: Final = attributes
        self._parts: Final[list[str]] = []

    def takes_data(self, text: str) -> bool:
        if self.depth > 0:
            self._parts.append(text)
        return self.depth > 0

    def text(self) -> str:
        return "".join(self._parts)


@final
class Drawing(Capture):
    """An `svg`, which libxml2 lets run on where a browser would end it."""

    def __init__(self) -> None:
        super().__init__()
        self._foreign_depth: i64 = 0
        self._in_raw_text = False
        self._raw_text: Final[list[str]] = []

    def takes_start(self, name: str, attributes: dict[str, str]) -> bool:
        if self.depth == 0 or self._raw_text:
            return False
        if self._foreign_depth == 0:
            if name == "foreignobject":
                self._foreign_depth = self.depth + 1
            elif name != "path" and tags.tag_named(name).kind == tags.BLOCK:
                return False
        self._in_raw_text = name == "title" or name == "style"
        self.depth += 1
        return True

    def takes_data(self, text: str) -> bool:
        if self._in_raw_text:
            self._raw_text.append(text)
        return self.depth > 0

    def takes_end(self) -> bool:
        if self._in_raw_text:
            self._in_raw_text = False
            if self.swallowed_markup():
                return False
            self._raw_text.clear()
        if self.depth == self._foreign_depth:
            self._foreign_depth = 0
        return super().takes_end()

    def swallowed_markup(self) -> str:
        """What follows `</svg>` in an unclosed `title` or `style`, which arrives as text."""
        text = "".join(self._raw_text)
        return text.partition("</svg>")[2] or text.partition("</SVG>")[2]
