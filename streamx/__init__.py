"""Streaming, low-memory extraction of the main content and metadata of web pages."""

from streamx import build

build.ignore_stale_binaries()

from streamx.api import density, extract
from streamx.article import Article
from streamx.errors import (
    Filtered,
    InputError,
    LimitExceeded,
    PageSkipped,
    StreamxError,
    UsageError,
)
from streamx.reading import SkipWarning, read
from streamx.sources.capture import Skipped
from streamx.version import VERSION as __version__

__all__ = [
    "Article",
    "Filtered",
    "InputError",
    "LimitExceeded",
    "PageSkipped",
    "SkipWarning",
    "Skipped",
    "StreamxError",
    "UsageError",
    "__version__",
    "density",
    "extract",
    "read",
]
