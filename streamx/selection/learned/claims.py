"""What a page's head says that it is about, and that it is."""

from typing import Final, final

from streamx.scan.scanner import Scan


@final
class Claims:
    def __init__(self, found: Scan) -> None:
        head = found.head
        self.url: Final = found.url or head.links.get("canonical") or head.meta("og:url")
        self.body_hints: Final = found.body_hints
        self.title: Final = head.title or head.meta("og:title")
        self.description: Final = head.meta("description") or head.meta("og:description")
        self.kinds: Final = [
            head.meta("og:type"),
            head.meta("generator").partition(" ")[0],
            "published" if head.meta("article:published_time") else "",
            *sorted(head.linked_data().types()),
        ]
