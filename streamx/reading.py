"""`streamx.read`: the pages of a file, folder, archive or URL, one at a time."""

import os
import sys
import warnings
from collections.abc import Callable, Iterator
from typing import IO, Unpack

from streamx.article import Article
from streamx.batch.pipeline import Pipeline
from streamx.batch.work import Job
from streamx.errors import InputError, UsageError
from streamx.options import FilePath, OptionKeywords, Options
from streamx.sources.capture import Item, Skipped
from streamx.sources.inputs import STANDARD_INPUT, Input, expand, named
from streamx.sources.reader import read_input, read_stream, unreadable
from streamx.sources.streams import Access, stream_of


class SkipWarning(UserWarning):
    """A page was lost to damage or to a limit, and reading went on."""


def read(
    path_or_file: FilePath | IO[bytes],
    *,
    url: str | None = None,
    on_skip: Callable[[Skipped], object] | None = None,
    **options: Unpack[OptionKeywords],
) -> Iterator[Article]:
    """Yield an Article for each page of a path, glob, folder, URL or binary file.

    `url` is the address of a page that is not in an archive. `on_skip` is called with every record
    that gives no page, and may raise to end the reading. Without it, damage and broken limits
    give a SkipWarning each, and InputError is raised only if the input gave nothing but one fault.
    """
    pipeline = Pipeline(Job(Options(**options)))
    items = _items(path_or_file, pipeline.job.options, Access(url=url))
    return _articles(pipeline, items, on_skip)


def _items(path_or_file: FilePath | IO[bytes], options: Options, access: Access) -> Iterator[Item]:
    if isinstance(path_or_file, str | os.PathLike):
        sources = expand([os.fspath(path_or_file)])
        return (item for source in sources for item in read_input(source, options, access))
    if not hasattr(path_or_file, "read") or not isinstance(path_or_file.read(0), bytes):
        raise UsageError("read() takes a path or a binary file; give HTML itself to extract()")
    name = getattr(path_or_file, "name", None)
    # Standard input and the like have names such as "<stdin>" or 3.
    source = named(name if isinstance(name, str) and name[:1] not in "<" else STANDARD_INPUT)
    return _file_items(path_or_file, source, options, access)


def _file_items(file: IO[bytes], source: Input, options: Options, access: Access) -> Iterator[Item]:
    try:
        yield from read_stream(stream_of(file), source, options, access)
    except OSError as error:
        yield unreadable(source, error)


def _articles(
    pipeline: Pipeline, items: Iterator[Item], on_skip: Callable[[Skipped], object] | None
) -> Iterator[Article]:
    only_fault: Skipped | None = None
    for index, (_, outcome) in enumerate(pipeline.run(items, pipeline.new_deduplicator())):
        if only_fault:
            _warn(only_fault)
            only_fault = None
        if isinstance(result := outcome.result, list):
            yield from result
        elif isinstance(result, Skipped):
            if on_skip:
                on_skip(result)
            elif result.fault and index == 0:
                only_fault = result
            elif result.fault:
                _warn(result)
    if only_fault:
        raise InputError(str(only_fault))


def _warn(skip: Skipped) -> None:
    # warnings.warn would remember every message for good, and show none a second time.
    caller = sys._getframe(2)
    warnings.warn_explicit(str(skip), SkipWarning, caller.f_code.co_filename, caller.f_lineno)
