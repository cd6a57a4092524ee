"""A value, and where on the page it came from."""

from typing import Final, final


@final
class Claim:
    def __init__(self, value: str, origin: str) -> None:
        self.value: Final = value
        self.origin: Final = origin


@final
class ListClaim:
    def __init__(self, values: list[str], origin: str) -> None:
        self.values: Final = values
        self.origin: Final = origin
