"""Whether a record's title, authors and date agree with a corpus's gold line."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

type Record = Mapping[str, Any]

FIELDS = ("title", "author", "date")
_JOINING_WORDS = {"and", "und", "by"}
_DAY_LENGTH = len("2024-03-09")


def word_set(value: str | Iterable[str] | None) -> set[str]:
    text = value if isinstance(value, str) else " ".join(value or ())
    return set(re.findall(r"\w+", text.casefold())) - _JOINING_WORDS


def same_day(found: str | None, gold: str) -> bool:
    return found is not None and found[:_DAY_LENGTH] == gold[:_DAY_LENGTH]


def judge(record: Record, gold: Record) -> dict[str, bool]:
    """A verdict on each of `FIELDS` that the gold line has a value for."""
    verdicts = {}
    if gold.get("title"):
        verdicts["title"] = word_set(record.get("title")) == word_set(gold["title"])
    if gold.get("author"):
        verdicts["author"] = word_set(record.get("authors")) == word_set(gold["author"])
    if gold.get("date"):
        verdicts["date"] = same_day(record.get("published"), gold["date"])
    return verdicts


def accuracy(pairs: Iterable[tuple[Record, Record]]) -> dict[str, float]:
    """The share of right answers among (record, gold line) pairs, for each field with any gold."""
    verdicts = [judge(record, gold) for record, gold in pairs]
    by_field = {field: [each[field] for each in verdicts if field in each] for field in FIELDS}
    return {field: sum(hits) / len(hits) for field, hits in by_field.items() if hits}
