"""Trains the learned selection on a corpus folder: python -m bench.train FOLDER -o MODEL"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits

from bench import corpus, report
from bench.training import small_pages
from bench.training.examples import Example, folds_of, prepare_all
from bench.training.fit import INNER_FOLDS, Trainer
from streamx.extractor import Extractor
from streamx.options import Options
from streamx.selection.learned import model

FOLDS = 4
GENERATED_PAGES = 500


def train(examples: Sequence[Example], seed: int, path: Path) -> None:
    generated = prepare_all(small_pages.generate(examples, GENERATED_PAGES, seed), seed)
    # One thread a fit gives the same weights whatever the number of cores.
    with threadpool_limits(1):
        fitted = Trainer([*examples, *generated], seed).fit()
    with path.open("wb") as file:
        model.save(fitted, file)


def cross_validate(samples: Sequence[corpus.Sample], seed: int) -> list[report.Record]:
    """Each page extracted, as a user would, with a model that never saw its host."""
    examples = prepare_all(samples, seed)
    hosts = [sample.host for sample in samples]
    folds = folds_of(hosts, FOLDS, seed)
    records: dict[int, report.Record] = {}
    with TemporaryDirectory() as scratch:
        for fold in range(FOLDS):
            held_out = {host for host, each in zip(hosts, folds, strict=True) if each == fold}
            path = Path(scratch, f"{fold}.bin")
            train([each for each in examples if each.sample.host not in held_out], seed, path)
            extractor = Extractor(Options(model=path))
            for index, sample in enumerate(samples):
                if sample.host in held_out:
                    records[index] = extractor.extract(sample.page()).to_dict()
    return [records[index] for index in range(len(samples))]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.train", description=__doc__)
    parser.add_argument("folder", type=Path, help="holds NAME.warc.gz and NAME.gold.jsonl[.gz]")
    parser.add_argument("-o", "--output", type=Path, help="where to write the model")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-scores", action="store_true", help="skip the cross-validation")
    arguments = parser.parse_args()
    samples = corpus.load(arguments.folder)
    if not any(sample.gold.get("text") for sample in samples):
        parser.error("training needs some pages whose gold line has `text`")
    if len({sample.host for sample in samples}) < 2 * INNER_FOLDS:
        parser.error(f"training needs pages from at least {2 * INNER_FOLDS} hosts")
    if arguments.output:
        train(prepare_all(samples, arguments.seed), arguments.seed, arguments.output)
    if not arguments.no_scores:
        records = cross_validate(samples, arguments.seed)
        print(report.text_table(samples, {"cross-validated F1": records}), end="\n\n")
        print(report.calibration(samples, records))


if __name__ == "__main__":
    main()
