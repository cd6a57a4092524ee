"""Which URLs a rule is for: whole host labels and whole path segments, never a substring."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, Self
from urllib.parse import unquote, urlsplit

_MAX_HOST_LENGTH = 253
_DEFAULT_PORTS = {"http": 80, "https": 443}


class UrlPattern(NamedTuple):
    """A host and its subdomains (any host, if empty), and the start of a path."""

    host: str
    port: int | None
    path: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads patterns and URLs alike, with or without a scheme. Raises ValueError."""
        text = text.strip()
        has_scheme = text.partition("/")[0].endswith(":")
        parts = urlsplit(text if has_scheme or text.startswith("//") else f"//{text}")
        host = (parts.hostname or "").lstrip("*").strip(".")
        if not host.isascii():
            host = host.encode("idna").decode()
        port = None if parts.port == _DEFAULT_PORTS.get(parts.scheme) else parts.port
        path = f"{parts.path or '/'}?{parts.query}" if parts.query else parts.path
        return cls(host, port, unquote(path).removesuffix("*").rstrip("/"))

    def covers_path_of(self, url: Self) -> bool:
        if self.port not in (None, url.port) or not url.path.startswith(self.path):
            return False
        following = url.path[len(self.path) : len(self.path) + 1]
        return following in ("", "/", "?", "&", ";") or not self.path[-1].isalnum()


def _domains_of(host: str) -> Iterator[str]:
    """A host, then each domain that it is under, and last the empty one."""
    host = host[-_MAX_HOST_LENGTH:]
    while host:
        yield host
        host = host.partition(".")[2]
    yield ""


class UrlIndex[T]:
    """Finds what is filed under a URL in a few look-ups, however many patterns there are."""

    def __init__(self, entries: Iterable[tuple[UrlPattern, T]]) -> None:
        self._by_host: dict[str, list[tuple[UrlPattern, T]]] = {}
        for pattern, value in entries:
            self._by_host.setdefault(pattern.host, []).append((pattern, value))

    def matching(self, url: str | None) -> list[T]:
        """The value of the longest pattern comes first."""
        found: list[tuple[UrlPattern, T]] = []
        if url and self._by_host:
            with suppress(ValueError):
                parsed = UrlPattern.parse(url)
                for domain in _domains_of(parsed.host):
                    entries = self._by_host.get(domain, ())
                    found += (each for each in entries if each[0].covers_path_of(parsed))
        found.sort(key=lambda each: -len(each[0].host) - len(each[0].path))
        return list({id(value): value for _, value in found}.values())
