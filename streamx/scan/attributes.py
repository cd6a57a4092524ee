"""One look at each of an element's attributes."""

from typing import Final, final

from mypy_extensions import i64

from streamx.scan import flags
from streamx.scan.hints import NO_HINTS, Hints

_ID: Final[i64] = 2
_ROLE: Final[i64] = 3
_ITEMPROP: Final[i64] = 4
_TEST_NAME: Final[i64] = 5
_STYLE: Final[i64] = 6
_HIDDEN: Final[i64] = 7
_ARIA_HIDDEN: Final[i64] = 8
_METADATA: Final[i64] = 9
_MATH: Final[i64] = 10
_PAYLOAD: Final[i64] = 11

_MEANINGS: Final[dict[str, i64]] = {
    "id": _ID,
    "role": _ROLE,
    "itemprop": _ITEMPROP,
    "data-testid": _TEST_NAME,
    "data-component": _TEST_NAME,
    "style": _STYLE,
    "hidden": _HIDDEN,
    "aria-hidden": _ARIA_HIDDEN,
    "datetime": _METADATA,
    "itemtype": _METADATA,
    "property": _METADATA,
    "rel": _METADATA,
    "data-latex": _MATH,
    "data-tex": _MATH,
    "data-math": _MATH,
    "data-formula": _MATH,
    "data-preloaded": _PAYLOAD,
}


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
        for key, value in attributes.items():
            if key == "class":
                names = value
                continue
            known = None if key == "href" else _MEANINGS.get(key)
            if known is None:
                continue
            meaning: i64 = known
            if meaning == _ID:
                others = f"{others} #{value}"
                if value.startswith("S:"):  # how React names a streamed part
                    self.flags |= flags.STREAMED
            elif meaning == _ROLE:
                others = f"{others} role={value}"
            elif meaning == _ITEMPROP:
                others = f"{others} itemprop={value}"
                self.has_metadata = True
            elif meaning == _TEST_NAME:
                others = f"{others} @{value}"
            elif meaning == _STYLE:
                self.flags |= _style_flags(value)
            elif meaning == _HIDDEN:
                self.flags |= flags.COLLAPSED if value == "until-found" else flags.HIDDEN
            elif meaning == _ARIA_HIDDEN:
                if value == "true":
                    self.flags |= flags.ARIA_HIDDEN
            elif meaning == _METADATA:
                self.has_metadata = True
            elif meaning == _MATH:
                self.flags |= flags.MATH
            else:
                self.payloads.append(value)
        self.hints = self._hints(names + others if others else names)
        self.flags |= self.hints.flags
        if self.flags & flags.STREAMED:
            self.flags &= ~flags.HIDDEN

    def _hints(self, names: str) -> Hints:
        if not names:
            return NO_HINTS
        hints = self._known.get(names)
        if hints is None:
            hints = self._known[names] = Hints(names)
        return hints


def _style_flags(style: str) -> i64:
    style = style.lower()
    if "none" in style or "hidden" in style:
        declarations = ";" + "".join(style.split())
        if ";display:none" in declarations or ";visibility:hidden" in declarations:
            return flags.HIDDEN
    return flags.HIDDEN if "-999" in style else 0  # moved far off the screen
