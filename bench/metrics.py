"""Each public benchmark's own measure of extracted text."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from statistics import fmean
from typing import Any, Literal

type Gold = dict[str, Any]
type Metric = Literal["words", "shingles", "snippets"]

_WORD = re.compile(r"\w+")
_SHINGLE_SIZE = 4


def metric_for(gold: Gold) -> Metric:
    """WCXB has typed pages with text, Zyte's benchmark text alone, and trafilatura's snippets."""
    if "text" not in gold:
        return "snippets"
    return "words" if "type" in gold else "shingles"


def score(texts: Sequence[str], golds: Sequence[Gold]) -> float:
    """A corpus's F1, by the metric that its labels are made for."""
    pairs = list(zip(texts, golds, strict=True))
    match metric_for(golds[0]):
        case "words":
            return fmean(word_f1(text, gold["text"]) for text, gold in pairs)
        case "shingles":
            return _shingle_f1((text, gold["text"]) for text, gold in pairs)
        case "snippets":
            return _snippet_f1(pairs)


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def fold_space(text: str) -> str:
    return " ".join(text.split())


def word_f1(text: str, gold: str) -> float:
    shared, found, wanted = _overlap(words(text), words(gold))
    return 2 * shared / (found + wanted) if found + wanted else 1.0


def _shingle_f1(pairs: Iterable[tuple[str, str]]) -> float:
    counts = [_overlap(_shingles(text), _shingles(gold)) for text, gold in pairs]
    precision = fmean([shared / found for shared, found, _ in counts if found] or [0])
    recall = fmean([shared / wanted for shared, _, wanted in counts if wanted] or [0])
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def _snippet_f1(pairs: Iterable[tuple[str, Gold]]) -> float:
    hits = false_alarms = wanted = 0
    for text, gold in pairs:
        folded = fold_space(text)
        wanted += len(gold["with"])
        hits += sum(fold_space(snippet) in folded for snippet in gold["with"])
        false_alarms += sum(fold_space(snippet) in folded for snippet in gold["without"])
    return 2 * hits / (hits + false_alarms + wanted) if wanted else 0.0


def _shingles(text: str) -> list[tuple[str, ...]]:
    tokens = _WORD.findall(text)
    starts = range(max(len(tokens) - _SHINGLE_SIZE + 1, 1) if tokens else 0)
    return [tuple(tokens[start : start + _SHINGLE_SIZE]) for start in starts]


def _overlap(found: Sequence[Hashable], wanted: Sequence[Hashable]) -> tuple[int, int, int]:
    return (Counter(found) & Counter(wanted)).total(), len(found), len(wanted)
