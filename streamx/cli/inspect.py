"""`streamx inspect PAGE -o report.html`: see why each block was kept or dropped."""

import sys
from dataclasses import replace
from typing import get_args

from streamx.api import as_page
from streamx.article import Article
from streamx.batch.output import STANDARD_OUTPUT, open_file
from streamx.cli.arguments import Parser
from streamx.cli.option_flags import add_option_flags, options_from
from streamx.cli.pages import access_from, add_access_flags, read_pages, refuse_to_overwrite
from streamx.errors import InputError, PageSkipped, UsageError
from streamx.extractor import Extractor
from streamx.metadata.resolve import explain
from streamx.options import Options, Strategy
from streamx.page import Page
from streamx.render.report.document import Origins, report
from streamx.rules.site_page import source_of
from streamx.selection.strategies import Selector

_OPTIONS = (
    *("strategy", "favor", "model", "retry_size", "remove_exact", "remove_partial", "parser"),
    *("rule", "rules", "select", "remove", "site_extractors"),
    *("max_page_size", "max_depth", "max_seconds"),
)
_METADATA = (
    *("title", "authors", "published", "modified", "description", "language", "site_name"),
    *("domain", "canonical_url", "image", "favicon", "categories", "tags"),
)


def run(argv: list[str]) -> int:
    parser = Parser(
        prog="streamx inspect",
        usage="%(prog)s PAGE -o report.html [OPTION ...]",
        description="Write one self-contained page that shows what each strategy keeps, and why.",
    )
    add = parser.add_argument
    add("page", metavar="PAGE", help="a file or URL, or -; of an archive, the first page")
    add("-o", "--output", metavar="FILE", help="where to write it (default: standard output)")
    add_access_flags(parser)
    add_option_flags(parser, only=_OPTIONS)
    arguments = parser.parse(argv)
    options = options_from(arguments)
    if arguments.output is None and sys.stdout.isatty():
        raise UsageError("the report is a web page: name a file for it with -o report.html")
    output = arguments.output or STANDARD_OUTPUT
    refuse_to_overwrite(output, [arguments.page], arguments)
    try:
        for page in read_pages([arguments.page], access_from(arguments), options):
            html = _report_on(page, page.url or arguments.page, options)
            with open_file(output) as file:
                file.write(html.encode(errors="replace"))
            return 0
    except PageSkipped as error:
        raise InputError(f"{arguments.page}: {error}") from None
    raise InputError(f"{arguments.page}: holds no web page")


def _report_on(page: Page, name: str, options: Options) -> str:
    markup = source_of(page, options)

    def reopened() -> Page:
        return replace(as_page(markup, page.url), source=page.source)

    extractor = Extractor(replace(options, strategy="auto"))
    found, chosen = extractor.selection_of(reopened())
    selections = {
        strategy: chosen
        if strategy == "auto"
        else Selector(replace(options, strategy=strategy)).select(found)
        for strategy in get_args(Strategy)
    }
    general = explain(found, page.url, page.source.crawled_at)
    metadata = _origins(extractor.extract(reopened()), general)
    return report(name, selections, metadata, options.strategy)


def _origins(article: Article, general: Origins) -> Origins:
    """The record's own values. One that the general extractor did not give is a rule's."""
    origins: Origins = {}
    for field in _METADATA:
        if value := getattr(article, field):
            known = general.get(field)
            origins[field] = known if known and known[0] == value else (value, article.strategy)
    return origins
