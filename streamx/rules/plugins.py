"""Site extractors written in Python: what one is, and which ones there are."""

import os
import sys
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Protocol

from streamx.errors import UsageError

if TYPE_CHECKING:
    from streamx.rules.site_page import SiteContent, SitePage
    from streamx.rules.urls import UrlIndex

ENTRY_POINT_GROUP = "streamx.extractors"


class SiteExtractor(Protocol):
    """See docs/site-extractors.md, also for the optional attributes `urls` and `needs_html`."""

    @property
    def name(self) -> str: ...

    @property
    def priority(self) -> int: ...

    def accepts(self, url: str | None, json_ld: Sequence[dict[str, Any]], /) -> bool: ...

    def extract(self, page: SitePage, /) -> SiteContent | None: ...


_registered: dict[str, SiteExtractor] = {}


def register[T: SiteExtractor | type[SiteExtractor]](extractor: T) -> T:
    """Use a site extractor from now on, in place of any other of its name.

    It takes an instance, or a class to make one of, and so serves as a class's decorator.
    """
    checked = _instance(extractor)
    _registered[checked.name] = checked
    return extractor


def unregister(name: str) -> None:
    if _registered.pop(name, None) is None:
        raise UsageError(f"no site extractor is registered as {name!r}")


def registered() -> tuple[SiteExtractor, ...]:
    return tuple(_registered.copy().values())


def available(own: Sequence[SiteExtractor] | None = None) -> list[SiteExtractor]:
    """The installed ones and the caller's own, by default those registered. Highest first."""
    extractors = (*_installed(), *(registered() if own is None else own))
    by_name = {each.name: each for each in extractors}
    return sorted(by_name.values(), key=lambda each: -each.priority)


@cache
def _installed() -> tuple[SiteExtractor, ...]:
    """Those that packages declare as entry points. One that cannot be loaded is reported."""
    if not any(map(_may_declare_any, sys.path)):
        return ()
    from importlib.metadata import entry_points

    found = []
    for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.name):
        try:
            found.append(_instance(point.load()))
        except Exception as error:
            report(f"site extractor {point.value} could not be loaded", error)
    return tuple(found)


def urls_of(extractor: SiteExtractor) -> UrlIndex[bool] | None:
    """The URLs that it is limited to, if it is."""
    if not (urls := getattr(extractor, "urls", None)):
        return None
    from streamx.rules.urls import UrlIndex, UrlPattern

    try:
        patterns = map(UrlPattern.parse, [urls] if isinstance(urls, str) else urls)
        return UrlIndex((pattern, True) for pattern in patterns)
    except AttributeError, TypeError, ValueError:
        raise UsageError(f"the urls of {extractor.name} are not hosts or URLs: {urls!r}") from None


def report(what: str, error: Exception) -> None:
    import logging

    from streamx.terminal import printable

    line = " ".join(f"streamx: {what}: {type(error).__name__}: {error}".split())
    logging.getLogger("streamx").warning(printable(line))


def _instance(given: Any) -> SiteExtractor:
    extractor: SiteExtractor = given() if isinstance(given, type) else given
    needs = {
        "a name": isinstance(getattr(extractor, "name", None), str) and extractor.name,
        "a priority, which is a whole number": isinstance(
            getattr(extractor, "priority", None), int
        ),
        "a method accepts(url, json_ld)": callable(getattr(extractor, "accepts", None)),
        "a method extract(page)": callable(getattr(extractor, "extract", None)),
    }
    for need, is_met in needs.items():
        if not is_met:
            raise UsageError(f"the site extractor {type(extractor).__name__} needs {need}")
    urls_of(extractor)
    return extractor


def _may_declare_any(location: str) -> bool:
    """Importing importlib.metadata and asking it would add a third to the command's start-up."""
    folder = location or os.curdir
    try:
        names = os.listdir(folder)
    except NotADirectoryError:
        return os.path.isfile(folder)  # a zip file
    except OSError:
        return False
    for name in names:
        if name.lower().endswith((".dist-info", "egg-info")):
            try:
                with open(f"{folder}/{name}/entry_points.txt", "rb", buffering=0) as points:
                    if ENTRY_POINT_GROUP.encode() in points.read():
                        return True
            except OSError:
                continue
    return False
