"""The flags and the course of a run over many inputs, shared by `streamx` and `streamx density`."""

import argparse
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from itertools import islice

from streamx.batch.formats import Format
from streamx.batch.output import STANDARD_OUTPUT, compression_of
from streamx.batch.pipeline import Pipeline
from streamx.batch.single import write_all
from streamx.batch.work import Job
from streamx.cli.arguments import Parser, count, shard
from streamx.cli.console import Console
from streamx.cli.pages import access_from, add_access_flags, refuse_to_overwrite
from streamx.errors import UsageError
from streamx.sources.inputs import STANDARD_INPUT, Input, absolute, expand


def add_run_flags(parser: Parser, formats: Sequence[str]) -> argparse._ArgumentGroup:
    """Returns the group of output flags."""
    add = add_access_flags(parser).add_argument
    add(
        "names",
        nargs="*",
        metavar="INPUT",
        help="HTML, WARC or ARC, maybe compressed: a file, folder, glob, URL or s3:// path "
        "(default: standard input)",
    )
    add("--inputs", dest="listing", metavar="LIST", help="a file of inputs, such as warc.paths.gz")
    add("--prefix", default="", help="the folder or URL that LIST's paths are under")
    add("--shard", type=shard, metavar="K/N", help="take every Nth input, from the Kth (1 to N)")

    output = parser.add_argument_group("output")
    add = output.add_argument
    add("-o", "--output", metavar="FILE", help="write here; compressed if it ends in .gz or .zst")
    add("--output-dir", metavar="DIR", help="one output for each input; run again to resume")
    add("--format", choices=formats, type=str.lower, help="(default: jsonl)")
    add(
        "--compress",
        choices=("gz", "zst"),
        type=str.lower,
        help="compress the output, whatever its name",
    )
    add("--rejects", metavar="FILE", help="list each skipped record here, with its reason")
    add("-q", "--quiet", action="store_true", help="no progress bar and no summary")

    add = parser.add_argument_group("processes").add_argument
    add("-j", "--jobs", type=count, metavar="N", help="(default: every core, for large inputs)")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at tcp://HOST:PORT")
    return output


def format_from(arguments: argparse.Namespace) -> Format:
    named_parquet = (arguments.output or "").lower().endswith(".parquet")
    chosen: Format = arguments.format or ("parquet" if named_parquet else "jsonl")
    return chosen


def run(arguments: argparse.Namespace, job: Job) -> int:
    compression = arguments.compress or compression_of(arguments.output or "")
    _check_flags(arguments, job, compression)
    access = access_from(arguments)
    names = list(arguments.names)
    if arguments.listing:
        from streamx.sources.listing import read_listing

        names += read_listing(arguments.listing, arguments.prefix, access)
    elif not names:
        names = [STANDARD_INPUT]
    outputs = [name for name in (arguments.output, arguments.output_dir, arguments.rejects) if name]
    for output in outputs:
        refuse_to_overwrite(output, names, arguments)
    if outputs:
        # Job schedulers stop a run this way; unwinding removes its unfinished files.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))

    def inputs() -> Iterator[Input]:
        part = arguments.shard or slice(None)
        return islice(expand(names, outputs), part.start, None, part.step)

    def count_inputs() -> int | None:
        return None if STANDARD_INPUT in names else sum(1 for _ in inputs())

    jobs = arguments.jobs or os.process_cpu_count() or 1
    with (
        Pipeline(job, jobs if jobs > 1 else 0, eager=arguments.jobs is not None) as pipeline,
        Console(count_inputs, quiet=arguments.quiet) as console,
    ):
        if arguments.output_dir:
            from streamx.batch.directory import write_directory
            from streamx.batch.plan import Plan

            plan = Plan.of(job, access, arguments.output_dir, compression, bool(arguments.rejects))
            tally = write_directory(
                inputs(), plan, pipeline, console, arguments.rejects, arguments.scheduler
            )
        else:
            output = arguments.output or STANDARD_OUTPUT
            if output == STANDARD_OUTPUT and sys.stdout.isatty():
                console.hide_bar()
            tally = write_all(
                inputs(), pipeline, access, console, output, compression, arguments.rejects
            )
    # One page that is written, or refused with its own message, needs no summary.
    one_page = tally.read == 1 and (tally.written or tally.faults) and not tally.from_archive
    if not one_page or tally.dropped or arguments.output_dir:
        console.note(str(tally))
    return 1 if tally.faults else 0


def _check_flags(arguments: argparse.Namespace, job: Job, compression: str | None) -> None:
    output, folder, rejects = arguments.output, arguments.output_dir, arguments.rejects
    parquet = job.shape is not None and job.shape.format == "parquet"
    to_terminal = not folder and output in (None, STANDARD_OUTPUT) and sys.stdout.isatty()
    if output and folder:
        raise UsageError("give -o or --output-dir, not both")
    if arguments.scheduler and not folder:
        raise UsageError("--scheduler needs --output-dir, on storage that every worker can reach")
    if arguments.prefix and not arguments.listing:
        raise UsageError("--prefix needs --inputs")
    if rejects and absolute(rejects) == absolute(output or folder or STANDARD_OUTPUT):
        raise UsageError("--rejects needs a file of its own")
    if parquet and compression:
        raise UsageError("Parquet is compressed inside: leave out .gz, .zst and --compress")
    if to_terminal and (parquet or compression):
        raise UsageError("this output is binary: give -o FILE or redirect it")
    if parquet:
        from streamx.sources.extras import require

        require("pyarrow", "parquet", "--format parquet")
