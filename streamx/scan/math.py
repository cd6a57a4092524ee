"""Mathematics, wherever a page keeps it, as LaTeX."""

from typing import Final, final

from streamx.scan.captures import Capture
from streamx.scan.tags import Tag


@final
class Formula(Capture):
    def __init__(self, tag: Tag, attributes: dict[str, str]) -> None:
        super().__init__()
        self.ends_with_space = False  # whether it took white space while looking for a copy
        self._parts: Final[list[str]] = []

    def takes_data(self, text: str) -> bool:
        if self.depth > 0:
            self._parts.append(text)
        return self.depth > 0

    def text(self) -> str:
        """The formula between dollar signs."""
        return "$" + "".join(self._parts) + "$"


def formula_at(tag: Tag, attributes: dict[str, str]) -> Formula | None:
    """A capture for the formula that starts here, if one does."""
    return Formula(tag, attributes) if tag.name == "math" else None
