"""The targets of links and images: absolute, and never a script."""

import re
from typing import Final
from urllib.parse import quote, urljoin

# RFC 9110 asks servers to take 8,000 octets. Longer ones are data, and each use would repeat them.
_MAX_SIZE: Final = 8000
_SCHEMES: Final = frozenset(["http", "https", "ftp", "mailto", "tel"])
_SCHEME: Final = re.compile(r"([^/?#:]*):")
_IGNORED: Final = re.compile(r"\A[\x00- ]+|[\t\n\r]")  # as browsers do
_UNWRITABLE: Final = re.compile(r"[\x00- \x7f-\x9f\"<>\\`|\s]")


def absolute(reference: str, base: str | None) -> str:
    """Empty if it leads nowhere safe. It stays relative if the page's own URL is unknown."""
    if len(reference) > _MAX_SIZE:
        return ""
    url = reference.strip()
    if not url.isprintable():
        url = _IGNORED.sub("", url)
    if not url.startswith(("https://", "http://")):
        if url and base and len(base) <= _MAX_SIZE:
            try:
                url = urljoin(base, url)
            except ValueError:
                return ""
        if url.startswith("//"):
            url = "https:" + url
        scheme = _SCHEME.match(url)
        if scheme is not None and scheme[1].lower() not in _SCHEMES:
            return ""
    return _UNWRITABLE.sub(_percent_encoded, url)


def _percent_encoded(match: re.Match[str]) -> str:
    return quote(match[0])
