"""From input arguments to pages."""

import argparse
from collections.abc import Iterable, Iterator

from streamx.cli.arguments import seconds
from streamx.errors import InputError, PageSkipped
from streamx.options import Options
from streamx.page import Page
from streamx.sources.body import open_page
from streamx.sources.capture import Capture
from streamx.sources.inputs import expand
from streamx.sources.reader import read_input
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
