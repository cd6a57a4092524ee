"""The addresses that a page gives."""

from typing import Final
from urllib.parse import urljoin

_SCHEMES: Final = ("https://", "http://")


def absolute(reference: str, base: str | None) -> str:
    """An http(s) URL, or an empty string if the reference does not make one."""
    url = reference.strip()
    if url and not url.startswith(_SCHEMES):
        try:
            url = urljoin(base or ("https:" if url.startswith("//") else ""), url)
        except ValueError:
            return ""
        url = url[:5].lower() + url[5:]
    if not url.startswith(_SCHEMES) or not host_of(url):
        return ""
    return url.replace("&amp;", "&").replace("\n", "").replace("\t", "").replace(" ", "%20")


def host_of(url: str) -> str:
    """In lower case, without a port or a leading "www."."""
    _, found, rest = url.partition("://")
    if not found:
        return ""
    host = rest.partition("/")[0].partition("?")[0].partition("#")[0].rpartition("@")[2]
    if not host.endswith("]"):
        host = host.rsplit(":", 1)[0]
    return host.lower().removeprefix("www.").removesuffix(".")
