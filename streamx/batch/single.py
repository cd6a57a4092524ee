"""A run that writes all of its inputs to one output."""

from collections.abc import Iterable, Iterator

from streamx.batch.output import (
    STANDARD_OUTPUT,
    Abandon,
    naming_errors,
    open_file,
    open_rejects,
    reject_line,
    writing_to,
)
from streamx.batch.pipeline import Pipeline
from streamx.batch.tally import Reporter, Tally
from streamx.sources.capture import Item, Skipped
from streamx.sources.inputs import Input
from streamx.sources.reader import read_input
from streamx.sources.streams import Access


def write_all(
    inputs: Iterable[Input],
    pipeline: Pipeline,
    access: Access,
    reporter: Reporter,
    output: str,
    compression: str | None,
    rejects: str | None,
) -> Tally:
    job, tally = pipeline.job, Tally()
    assert job.shape

    def items() -> Iterator[Item]:
        for source in inputs:
            yield from read_input(
                source, job.options, access, lambda share: reporter.advance(share, 0)
            )

    with (
        open_rejects(rejects) as rejected,
        open_file(output) as file,
        writing_to(file, job.shape, compression) as writer,
    ):
        for item, outcome in pipeline.run(items(), pipeline.new_deduplicator()):
            tally.count(item, outcome)
            if isinstance(result := outcome.result, bytes):
                writer.write(result)
                file.flush()
                reporter.advance(0, 1)
            elif isinstance(result, Skipped):
                if result.fault:
                    reporter.warn(str(result))
                if rejects and rejected and not result.recovered:
                    with naming_errors(rejects):
                        rejected.write(reject_line(result))
        if tally.faults and not tally.written and output != STANDARD_OUTPUT:
            raise Abandon
    return tally
