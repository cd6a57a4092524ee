"""The addresses that a page gives."""

from typing import Final

from streamx.render import urls

_SCHEMES: Final = ("https://", "http://")


def absolute(reference: str, base: str | None) -> str:
    """An http(s) URL, or an empty string if the reference does not make one."""
    if not reference:
        return ""
    url = urls.absolute(reference, base).replace("&amp;", "&")
    if not url.startswith(_SCHEMES):
        url = url[:5].lower() + url[5:]
    return url if url.startswith(_SCHEMES) and host_of(url) else ""


def host_of(url: str) -> str:
    """In lower case, without a port or a leading "www."."""
    _, found, rest = url.partition("://")
    if not found:
        return ""
    host = rest.partition("/")[0].partition("?")[0].partition("#")[0].rpartition("@")[2]
    if not host.endswith("]"):
        host = host.rsplit(":", 1)[0]
    return host.lower().removeprefix("www.").removesuffix(".")
