"""The addresses that a page gives."""

from typing import Final

from mypy_extensions import i32, i64

from streamx import urls

_SCHEMES: Final = ("https://", "http://")
_MAX_CLEAN_LENGTH: Final = 2000


def absolute(reference: str, base: str | None) -> str:
    """An http(s) URL, or an empty string if the reference does not make one."""
    if not reference:
        return ""
    url = reference
    if base and reference.startswith("/") and not reference.startswith("//") and "/." not in url:
        url = (
            base[: _end_of_host(base)] + reference
        )  # icons are given this way, and urljoin is slow
    if not (url.startswith(_SCHEMES) and _is_clean(url)):
        url = urls.absolute(reference, base).replace("&amp;", "&")
        url = url[:5].lower() + url[5:]
    return url if url.startswith(_SCHEMES) and url[_end_of_host(url) - 1] != "/" else ""


def host_of(url: str) -> str:
    """In lower case, without a port or a leading "www."."""
    start = url.find("://")
    if start < 0:
        return ""
    host = url[start + len("://") : _end_of_host(url)]
    host = host[host.rfind("@") + 1 :]
    if ":" in host and not host.endswith("]"):
        host = host[: host.rfind(":")]
    return host.lower().removeprefix("www.").removesuffix(".")


def is_home_page(url: str) -> bool:
    return "://" in url and url[_end_of_host(url) :] in ("", "/")


def _end_of_host(url: str) -> i64:
    size: i64 = len(url)
    for index in range(i64(url.find("://") + len("://")), size):
        code: i32 = ord(url[index])
        if code == ord("/") or code == ord("?") or code == ord("#"):
            return index
    return size


def _is_clean(url: str) -> bool:
    """Whether it is short, and has nothing to escape or unescape."""
    for index in range(i64(len(url))):
        code: i32 = ord(url[index])
        if not (
            ord("#") <= code <= ord(":")
            or code == ord("=")
            or ord("?") <= code <= ord("Z")
            or code == ord("_")
            or ord("a") <= code <= ord("z")
        ):
            return False
    return len(url) < _MAX_CLEAN_LENGTH
