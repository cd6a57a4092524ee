"""`streamx [INPUT…]`: one record for each page."""

import argparse
import sys
from dataclasses import fields
from typing import get_args

from streamx.article import Article
from streamx.batch.formats import Format, Shape
from streamx.batch.work import Job
from streamx.cli import runner
from streamx.cli.arguments import SUBCOMMANDS, Parser
from streamx.cli.option_flags import add_option_flags, options_from
from streamx.errors import UsageError
from streamx.version import VERSION

_DESCRIPTION = """\
Extract the main content and metadata of web pages, as one JSON line for each.

  streamx page.html
  streamx --content markdown --format raw https://example.com/story
  streamx crawl.warc.gz -o pages.jsonl.zst
  streamx --inputs warc.paths.gz --prefix s3://bucket/ --output-dir pages
"""
_EXIT_STATUS = """\
exit status: 0 if all went well; 1 if an input was unreadable, damaged or past a limit (every
good page is still written); 2 for a wrong call."""


def run(argv: list[str]) -> int:
    parser = _build_parser()
    arguments = parser.parse(argv)
    if arguments.version:
        from streamx.build import describe

        print(f"streamx {VERSION}, {describe()}")
        return 0
    if not argv and sys.stdin and sys.stdin.isatty():
        parser.print_help()
        return 0
    return runner.run(arguments, Job(options_from(arguments), _shape_from(arguments)))


def _build_parser() -> Parser:
    commands = "".join(f"  streamx {name:<10}{text}\n" for name, text in SUBCOMMANDS.items())
    parser = Parser(
        prog="streamx",
        usage="%(prog)s [OPTION ...] [INPUT ...]",
        description=f"{_DESCRIPTION}\nother commands, each with its own --help:\n{commands}",
        epilog=_EXIT_STATUS,
    )
    parser.general.add_argument(
        "--version", action="store_true", help="show the version and the build"
    )
    output = runner.add_run_flags(parser, get_args(Format))
    output.add_argument(
        "--as",
        dest="schema_type",
        metavar="TYPE",
        help="write schema.org JSON-LD of this type, such as NewsArticle",
    )
    output.add_argument(
        "--text", dest="field", metavar="FIELD", help="write one field of the record or of a rule"
    )
    add_option_flags(parser)
    return parser


def _shape_from(arguments: argparse.Namespace) -> Shape:
    field, schema_type = arguments.field, arguments.schema_type
    if field and arguments.format not in (None, "raw"):
        raise UsageError(f"--text writes plain text, not --format {arguments.format}")
    known = [each.name for each in fields(Article)]
    if field and field not in known and not (arguments.rule or arguments.rules or schema_type):
        raise UsageError(f"--text: no field {field!r}; a record has {', '.join(known)}")
    chosen: Format = "raw" if field else runner.format_from(arguments)
    if schema_type and not field and chosen in ("raw", "parquet"):
        raise UsageError(f"--as needs --format jsonl, json or yaml, not {chosen}")
    shape = Shape(format=chosen, schema_type=schema_type, field=field)
    if schema_type:
        # A wrong type is refused now, and not once for each page.
        shape.encode([Article()])
    return shape
