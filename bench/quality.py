"""Scores each strategy and peer on a corpus folder: python -m bench.quality [FOLDER]

The shipped model has seen the public corpora, so there `auto` takes its score from bench.train.
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import orjson

from bench import corpus, report
from bench.processes import measure, peer
from streamx.extractor import Extractor
from streamx.options import Options, Strategy

PEERS = ["trafilatura", "Resiliparse"]


def extract_all(folder: Path, samples: Sequence[corpus.Sample]) -> dict[str, list[report.Record]]:
    """Each extractor's records, in the order of the samples."""
    records: dict[str, list[report.Record]] = {}
    for strategy in get_args(Strategy):
        extractor = Extractor(Options(strategy=strategy))
        records[strategy] = [extractor.extract(sample.page()).to_dict() for sample in samples]
    for name in PEERS:
        by_id = {each["id"]: each for each in _peer_records(name, folder)}
        records[name] = [by_id[sample.gold["id"]] for sample in samples]
    return records


def _peer_records(name: str, folder: Path) -> list[report.Record]:
    records: list[report.Record] = []
    with TemporaryDirectory() as scratch:
        output = Path(scratch, "records.jsonl")
        for archive in corpus.archives(folder).values():
            measure(peer(name, archive), stdout=output)
            records += map(orjson.loads, output.read_bytes().splitlines())
    return records


def main(folder: Path) -> None:
    samples = corpus.load(folder)
    records = extract_all(folder, samples)
    print(report.text_table(samples, records), end="\n\n")
    print(report.metadata_table(samples, records))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else corpus.DEFAULT_FOLDER)
