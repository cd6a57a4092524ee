"""`streamx analyze PAGE…`: write a site rule."""

import os
import sys
from pathlib import Path

import orjson

from streamx.batch.output import open_file
from streamx.cli.arguments import Parser
from streamx.cli.option_flags import add_option_flags, options_from
from streamx.cli.pages import access_from, add_access_flags, read_pages, refuse_to_overwrite
from streamx.errors import InputError, PageSkipped, UsageError
from streamx.page import Page
from streamx.rules.analysis import Analysis, as_yaml
from streamx.sources.inputs import STANDARD_INPUT, scheme_of
from streamx.terminal import printable, say

# Every page is held in memory until the rule is written.
MAX_PAGES = 200
_OPTIONS = ("strategy", "favor", "model", "parser", "max_page_size", "max_depth", "max_seconds")


def run(argv: list[str]) -> int:
    parser = Parser(
        prog="streamx analyze",
        usage="%(prog)s [OPTION ...] PAGE ...",
        description="Write a site rule that fits one page, or several pages of one site.",
    )
    add = parser.add_argument
    add("pages", nargs="*", metavar="PAGE", help="a file, folder or URL, or - for standard input")
    add("--rule", dest="output", metavar="OUT", help="write the rule here, not to standard output")
    add("--parts", action="store_true", help="print every candidate and its score, as JSON")
    add_access_flags(parser)
    add_option_flags(parser, only=_OPTIONS)
    arguments = parser.parse(argv)
    if not arguments.pages and sys.stdin.isatty():
        parser.error("give a page to analyze")
    options = options_from(arguments)
    analysis = Analysis(options)
    output = None if arguments.output in (None, "-") else Path(arguments.output)
    names = arguments.pages or [STANDARD_INPUT]
    refuse_to_overwrite(str(output or "-"), names, arguments)
    pages = read_pages(names, access_from(arguments), options)
    samples = [_add(analysis, page, count, output) for count, page in enumerate(pages)]
    if not samples:
        raise InputError("there is no page to analyze")
    if arguments.parts:
        print(printable(orjson.dumps(analysis.parts(), option=orjson.OPT_INDENT_2).decode()))
    if output or not arguments.parts:
        _write(analysis, list(dict.fromkeys(filter(None, samples))), output)
    return 0


def _add(analysis: Analysis, page: Page, count: int, output: Path | None) -> str | None:
    """Returns where `validate` will find the page, starting from the rule's folder."""
    if count == MAX_PAGES:
        raise UsageError(f"analyze takes at most {MAX_PAGES} pages, and a handful is enough")
    path = page.source.path or STANDARD_INPUT
    try:
        analysis.add(page)
    except PageSkipped as error:
        raise InputError(f"{path}: {error}") from None
    if path == STANDARD_INPUT or scheme_of(path):
        return page.url if path == STANDARD_INPUT else path
    if output is None:
        return str(Path(path).absolute())
    return Path(os.path.relpath(Path(path).resolve(), output.parent.resolve())).as_posix()


def _write(analysis: Analysis, samples: list[str], output: Path | None) -> None:
    rule = analysis.rule(samples)
    if not rule["extract"]:
        raise InputError("found no content and no metadata to write a rule for")
    if "document" not in rule["extract"]:
        say("no selector fits the content, so the rule leaves it to the general extractor")
    with open_file(str(output or "-")) as file:
        file.write(f"---\n{as_yaml(rule)}".encode())
