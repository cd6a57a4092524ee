"""What a page declares about itself, wherever in the page it does so."""

from typing import Final, final

from streamx.scan.outline import Element, Outline


@final
class Head:
    def __init__(self) -> None:
        self.title: str | None = None
        self.language: str | None = None
        self.base: str | None = None
        self.metas: Final[list[dict[str, str]]] = []
        self.links: Final[list[dict[str, str]]] = []
        self.json_ld: Final[list[str]] = []
        self.annotated: Final[list[tuple[Element, dict[str, str]]]] = []

    def declare(self, name: str, attributes: dict[str, str], inside: Element) -> None:
        """An `html`, `head`, `body`, `meta`, `link` or `base` tag."""
        if name == "meta":
            self.metas.append(attributes)
        elif name == "link":
            self.links.append(attributes)
        elif name == "base":
            self.base = self.base or attributes.get("href")
        else:
            self.language = self.language or attributes.get("lang")

    def annotate(self, element: Element, attributes: dict[str, str]) -> None:
        """An element that is opening, and has one of the attributes that carry metadata.

        If it turns out to hold no text, its `index` will be another element's.
        """
        self.annotated.append((element, attributes))

    def image(self, element: Element, attributes: dict[str, str]) -> None:
        """An `img`."""

    def wants_script(self, attributes: dict[str, str]) -> bool:
        return "ld+json" in attributes.get("type", "").lower()

    def raw_text(self, name: str, attributes: dict[str, str], text: str) -> None:
        """The text of a `title`, or of a script that it wanted."""
        if name == "script":
            self.json_ld.append(text)
        elif self.title is None:
            self.title = text

    def is_enough(self, outline: Outline) -> bool:
        """Whether a scan for metadata alone can stop after the outline's latest block."""
        return False
