"""How site rules follow the pass."""

from mypy_extensions import mypyc_attr

from streamx.scan.outline import Element


@mypyc_attr(allow_interpreted_subclasses=True)
class Listener:
    """Hears every event as the parser gave it, including those of scripts and the head."""

    def start(self, name: str, attributes: dict[str, str], element: Element | None) -> None:
        """`element` is None where the outline has none: the head's tags, and in captures.

        Flags that are added to `element.own` here take effect. Its range is known after the pass.
        """

    def data(self, text: str) -> None:
        pass

    def end(self) -> None:
        pass
