"""`streamx density [INPUT…]`: one record for each element."""

from streamx.batch.formats import Shape
from streamx.batch.work import Job
from streamx.cli import runner
from streamx.cli.arguments import Parser, count
from streamx.cli.option_flags import add_option_flags, options_from
from streamx.errors import UsageError

_OPTIONS = ("strategy", "parser", "max_page_size", "max_header_size", "max_depth", "max_seconds")


def run(argv: list[str]) -> int:
    parser = Parser(
        prog="streamx density",
        usage="%(prog)s [OPTION ...] [INPUT ...]",
        description="Write one JSON line for each element, with its counters and density scores.",
    )
    parser.add_argument(
        "--top",
        type=count,
        metavar="N",
        help="only each page's N densest elements, with their text and links",
    )
    runner.add_run_flags(parser, ("jsonl", "json", "yaml"))
    add_option_flags(parser, only=_OPTIONS)
    arguments = parser.parse(argv)
    if (chosen := runner.format_from(arguments)) == "parquet":
        raise UsageError("streamx density does not write Parquet")
    shape = Shape(format=chosen, density=True, top=arguments.top)
    return runner.run(arguments, Job(options_from(arguments), shape))
