"""From input arguments to pages."""

import argparse
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from streamx.batch.output import STANDARD_OUTPUT
from streamx.cli.arguments import seconds
from streamx.errors import InputError, PageSkipped, UsageError
from streamx.options import Options
from streamx.page import Page
from streamx.sources.body import open_page
from streamx.sources.capture import Capture
from streamx.sources.inputs import STANDARD_INPUT, expand
from streamx.sources.reader import is_named_as_input, read_input
from streamx.sources.streams import Access


def add_access_flags(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    """Add --url, --no-cache, --timeout, --retries and --verbose, and return their group."""
    defaults = Access()
    group = parser.add_argument_group("input")
    add = group.add_argument
    add("--url", help="the address of a page that is read from a file or a pipe")
    add("--no-cache", action="store_false", dest="cache", help="always fetch URLs; store nothing")
    add(
        "--timeout",
        type=seconds,
        default=defaults.timeout,
        metavar="S",
        help="how long a server may stay silent (default: %(default)g)",
    )
    add(
        "--retries",
        type=int,
        default=defaults.retries,
        metavar="N",
        help="how often to try again when a download fails (default: %(default)s)",
    )
    add("-v", "--verbose", action="store_true", help="say what is fetched, cached and retried")
    return group


def access_from(arguments: argparse.Namespace) -> Access:
    return Access(
        url=arguments.url,
        cache=arguments.cache,
        timeout=arguments.timeout,
        retries=arguments.retries,
        verbose=arguments.verbose,
    )


def read_pages(
    names: Iterable[str], access: Access, options: Options | None = None
) -> Iterator[Page]:
    """The pages of files, folders, archives, URLs and "-". Raises InputError at the first fault.

    A page's body can be read once, and only until the next page is asked for.
    """
    options = options or Options()
    for source in expand(names):
        for item in read_input(source, options, access):
            if isinstance(item, Capture):
                try:
                    page = open_page(item, options)
                except PageSkipped as error:
                    item = item.explain(error)
                else:
                    yield page
                    continue
            if item.fault and not item.recovered:
                raise InputError(str(item))


def refuse_to_overwrite(output: str, names: Iterable[str], arguments: argparse.Namespace) -> None:
    """Raises UsageError if `output` is one of the inputs, or a list, rule or model in use."""
    if output == STANDARD_OUTPUT:
        return
    others = [getattr(arguments, name, None) for name in ("listing", "rule", "model")]
    names = [*names, *filter(None, others)]
    clash = output in names and not Path(output).is_dir()
    if Path(output).is_file():
        target = Path(output).stat()
        for source in expand(names):
            # An earlier output may lie in a folder that is read. It is left out there.
            if not source.found or is_named_as_input(source.name):
                with suppress(OSError):
                    place = 0 if source.location == STANDARD_INPUT else source.location
                    clash = clash or os.path.samestat(target, os.stat(place))  # noqa: PTH116
    if clash:
        raise UsageError(f"{output} is an input, and will not be overwritten")
