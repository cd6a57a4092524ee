"""Streaming, low-memory extraction of the main content and metadata of web pages."""

from typing import TYPE_CHECKING

from streamx import build

build.ignore_stale_binaries()

from streamx.api import density, extract
from streamx.article import Article
from streamx.distillation import distill
from streamx.errors import (
    Filtered,
    InputError,
    LimitExceeded,
    PageSkipped,
    StreamxError,
    UsageError,
)
from streamx.rules.plugins import SiteExtractor, register, unregister
from streamx.version import VERSION as __version__

if TYPE_CHECKING:
    from streamx.reading import SkipWarning, read
    from streamx.rules.site_page import SiteContent, SitePage
    from streamx.sources.capture import Skipped

__all__ = [
    "Article",
    "Filtered",
    "InputError",
    "LimitExceeded",
    "PageSkipped",
    "SiteContent",
    "SiteExtractor",
    "SitePage",
    "SkipWarning",
    "Skipped",
    "StreamxError",
    "UsageError",
    "__version__",
    "density",
    "distill",
    "extract",
    "read",
    "register",
    "unregister",
]


def __getattr__(name: str) -> object:
    """Names whose modules would slow every start."""
    if name in ("SiteContent", "SitePage"):
        from streamx.rules import site_page

        return getattr(site_page, name)
    if name in ("SkipWarning", "Skipped", "read"):
        from streamx import reading

        return getattr(reading, name)
    raise AttributeError(f"module 'streamx' has no attribute {name!r}")
