"""One look at each of an element's attributes."""

from typing import Final, final

from mypy_extensions import i64

from streamx.scan import flags
from streamx.scan.hints import NO_HINTS, Hints


@final
class AttributeReader:
    """Holds what it found on the latest element, so that reading allocates next to nothing."""

    def __init__(self) -> None:
        self.hints = NO_HINTS
        self.flags: i64 = 0
        self.has_metadata = False
        self.payloads: Final[list[str]] = []  # JSON that a script would turn into the page
        self._known: Final[dict[str, Hints]] = {}

    def read(self, attributes: dict[str, str]) -> None:
        self.flags = 0
        self.has_metadata = False
        names = ""
        others = ""
        # Compiled, a comparison that fails on the length costs far less than a look-up.
        for key, value in attributes.items():
            if key == "class":
                names = value
            elif key == "id":
                others = f"{others} #{value}"
                if value.startswith("S:"):  # how React names a streamed part
                    self.flags |= flags.STREAMED
            elif key == "role":
                others = f"{others} role={value}"
            elif key == "itemprop":
                others = f"{others} itemprop={value}"
                self.has_metadata = True
            elif key == "data-testid" or key == "data-component":
                others = f"{others} @{value}"
            elif key == "style":
                self.flags |= _style_flags(value)
            elif key == "hidden":
                self.flags |= flags.COLLAPSED if value == "until-found" else flags.HIDDEN
            elif key == "aria-hidden":
                if value == "true":
                    self.flags |= flags.ARIA_HIDDEN
            elif key in ("rel", "datetime", "itemtype", "property"):
                self.has_metadata = True
            elif key in ("data-latex", "data-tex", "data-math", "data-formula"):
                self.flags |= flags.MATH
            elif key == "data-preloaded":
                self.payloads.append(value)
        self.hints = self._hints(names + others if others else names)
        self.flags |= self.hints.flags
        if self.flags & flags.STREAMED:
            self.flags &= ~flags.HIDDEN

    def all_hints(self) -> list[Hints]:
        """In the order of their numbers."""
        return [NO_HINTS, *self._known.values()]

    def _hints(self, names: str) -> Hints:
        if not names:
            return NO_HINTS
        hints = self._known.get(names)
        if hints is None:
            hints = self._known[names] = Hints(names, len(self._known) + 1)
        return hints


def _style_flags(style: str) -> i64:
    style = style.lower()
    if "none" in style or "hidden" in style:
        declarations = ";" + "".join(style.split())
        if ";display:none" in declarations or ";visibility:hidden" in declarations:
            return flags.HIDDEN
    return flags.HIDDEN if "-999" in style else 0  # moved far off the screen
