"""Tables of quality, in Markdown."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import correlation, fmean
from typing import Any

from bench import metadata_metrics, metrics
from bench.corpus import Sample

type Record = Mapping[str, Any]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(value: object) -> str:
    return f"{value:.3f}" if isinstance(value, float) else "" if value is None else str(value)


def text_scores(samples: Sequence[Sample], records: Sequence[Record]) -> dict[str, float]:
    """F1 for each corpus, then for each type of page."""
    groups: dict[str, list[int]] = {}
    for index, sample in enumerate(samples):
        groups.setdefault(sample.corpus, []).append(index)
    for index, sample in sorted(enumerate(samples), key=lambda pair: pair[1].gold.get("type", "")):
        if "type" in sample.gold:
            groups.setdefault(sample.gold["type"], []).append(index)
    return {
        name: metrics.score([records[i]["text"] for i in group], [samples[i].gold for i in group])
        for name, group in groups.items()
    }


def metadata_scores(samples: Sequence[Sample], records: Sequence[Record]) -> dict[str, float]:
    scores = {}
    for corpus in dict.fromkeys(sample.corpus for sample in samples):
        pairs = [(r, s.gold) for s, r in zip(samples, records, strict=True) if s.corpus == corpus]
        for field, share in metadata_metrics.accuracy(pairs).items():
            scores[f"{corpus} {field}"] = share
    return scores


def text_table(samples: Sequence[Sample], records: Mapping[str, Sequence[Record]]) -> str:
    return _scores_table({name: text_scores(samples, each) for name, each in records.items()})


def metadata_table(samples: Sequence[Sample], records: Mapping[str, Sequence[Record]]) -> str:
    """Every strategy gives the same metadata, and Resiliparse none."""
    named = {"streamx": records["auto"], "trafilatura": records["trafilatura"]}
    return _scores_table({name: metadata_scores(samples, each) for name, each in named.items()})


def _scores_table(scores: Mapping[str, Mapping[str, float]]) -> str:
    """A row for each extractor."""
    columns = list(next(iter(scores.values())))
    rows = ([name, *map(each.get, columns)] for name, each in scores.items())
    return table(["", *columns], rows)


def calibration(samples: Sequence[Sample], records: Sequence[Record]) -> str:
    """How `confidence` and `page_type` compare with the truth, on pages with gold text."""
    pairs = [(s.gold, r) for s, r in zip(samples, records, strict=True) if s.gold.get("text")]
    points = sorted(
        (record["confidence"], metrics.word_f1(record["text"], gold["text"]))
        for gold, record in pairs
    )
    bands = [(0, 0.6), (0.6, 0.7), (0.7, 0.8), (0.8, 0.9), (0.9, 0.95), (0.95, 1.001)]
    rows = [
        [f"{low:.2f} to {high:.2f}", len(band), fmean(f1 for _, f1 in band)]
        for low, high in bands
        if (band := [point for point in points if low <= point[0] < high])
    ]
    lines = [table(["confidence", "pages", "mean F1"], rows), ""]
    if len({confidence for confidence, _ in points}) > 1:
        together = correlation(*zip(*points, strict=True))
        lines.append(f"Confidence and F1 correlate at {together:.2f}.")
    if hits := [record["page_type"] == gold["type"] for gold, record in pairs if "type" in gold]:
        lines.append(f"`page_type` is right on {fmean(hits):.0%} of pages.")
    return "\n".join(lines).strip()
