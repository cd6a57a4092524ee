"""`streamx examine PAGE`: look at a page's markup."""

import sys
from collections.abc import Iterable
from textwrap import indent

from streamx.cli.arguments import Parser
from streamx.cli.option_flags import add_option_flags, options_from
from streamx.cli.pages import access_from, add_access_flags, read_pages
from streamx.errors import InputError, PageSkipped
from streamx.options import Options
from streamx.page import Page
from streamx.rules.examination import View
from streamx.rules.site_page import source_of
from streamx.terminal import printable, say

_OPTIONS = ("parser", "max_page_size", "max_depth", "max_seconds")
_CHUNK_SIZE = 64 * 1024


def run(argv: list[str]) -> int:
    parser = Parser(
        prog="streamx examine",
        usage="%(prog)s PAGE (--find CSS | --html | --raw) [OPTION ...]",
        description="Look at a page while writing a rule. A good start is: --find p",
    )
    add = parser.add_argument
    add("page", metavar="PAGE", help="a file or URL, or - for standard input")
    view = parser.add_mutually_exclusive_group(required=True).add_argument
    view("--find", metavar="CSS", help="print the path and text of each element that matches")
    view("--html", action="store_true", help="print the markup, indented")
    view("--raw", action="store_true", help="print the page as it came")
    add(
        "--remove",
        dest="removed",
        default="svg,script,style,form",
        metavar="CSS",
        help="leave these out first (default: %(default)s)",
    )
    add("--root", default="body", metavar="CSS", help="start from here (default: %(default)s)")
    add("--scrub", action="store_true", help="with --html, keep only class and id attributes")
    add_access_flags(parser)
    add_option_flags(parser, only=_OPTIONS)
    arguments = parser.parse(argv)
    options = options_from(arguments)
    shown = View(arguments.root, arguments.removed, options)
    printed = 0
    try:
        for page in read_pages([arguments.page], access_from(arguments), options):
            if arguments.raw:
                printed += _print_raw(page, options)
            elif arguments.html:
                printed += _print(shown.markup(page, arguments.scrub))
            else:
                found = shown.find(page, arguments.find)
                printed += _print(f"{path}\n{indent(text, '    ')}" for path, text in found)
    except PageSkipped as error:
        raise InputError(f"{arguments.page}: {error}") from None
    if not printed:
        say(f"nothing matches within --root {arguments.root!r} less --remove {arguments.removed!r}")
    return 0


def _print(lines: Iterable[str]) -> int:
    return sum(sys.stdout.buffer.write(f"{printable(line)}\n".encode()) for line in lines)


def _print_raw(page: Page, options: Options) -> int:
    if sys.stdout.isatty():
        return _print([source_of(page, options).replace("\r\n", "\n")])
    chunks = iter(lambda: page.body.read(_CHUNK_SIZE), b"")
    return sum(map(sys.stdout.buffer.write, chunks))
