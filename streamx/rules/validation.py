"""Whether a rule still finds on a sample page what it found before."""

from collections.abc import Iterable
from difflib import unified_diff
from hashlib import md5
from pathlib import Path
from typing import Any

import yaml

from streamx.errors import InputError
from streamx.options import Options
from streamx.page import Page
from streamx.rules.finding import TEXT_FIELDS
from streamx.rules.records import RuleRun
from streamx.rules.rule import Rule
from streamx.scan.scanner import scan

type Records = list[dict[str, Any]]

SNAPSHOT_VERSION = "validate/v1"


def records_of(rule: Rule, pages: Iterable[Page], options: Options) -> Records:
    """What the rule itself finds. The general extractor does not stand in for it here."""
    records: Records = []
    for page in pages:
        run = RuleRun(rule, options)
        outline = scan(page, options, listener=run.listener).outline
        records += (finding.fields or {} for finding in run.findings(outline))
    return records


def shortfall(rule: Rule, records: Records) -> str | None:
    """What makes a result wrong, whatever was found before."""
    if not records:
        return "the rule finds nothing"
    for field in rule.fields:
        if field.name.lower() in TEXT_FIELDS and not any(field.name in each for each in records):
            return f"the rule finds no {field.name}"
    return None


class Snapshot:
    """What a rule found on a sample, kept in a folder beside the rule's file."""

    def __init__(self, rule_file: Path, rule: Rule, sample: str) -> None:
        digest = md5(sample.encode(), usedforsecurity=False).hexdigest()
        self.path = rule_file.parent / ".validate" / rule.name / f"{digest}.yaml"
        self._sample = sample

    def encode(self, records: Records) -> bytes:
        content = {"apiVersion": SNAPSHOT_VERSION, "sample": self._sample, "records": records}
        return yaml.safe_dump(content, sort_keys=False, allow_unicode=True, encoding="utf-8")

    def read(self) -> Records | None:
        try:
            content = yaml.safe_load(self.path.read_bytes())
        except FileNotFoundError:
            return None
        except yaml.YAMLError, ValueError, RecursionError:
            content = None
        match content:
            case {"apiVersion": version, "records": list(records)} if version == SNAPSHOT_VERSION:
                if all(isinstance(each, dict) for each in records):
                    return records
        raise InputError(f"{self.path} is not a {SNAPSHOT_VERSION} snapshot; --write replaces it")


def difference(before: Records, now: Records) -> list[str]:
    """A unified diff, with a line for each value and each paragraph."""
    return list(unified_diff(_lines(before), _lines(now), "before", "now", n=1, lineterm=""))


def _lines(records: Records) -> list[str]:
    lines = []
    for number, record in enumerate(records, 1):
        lines.append(f"record {number}")
        for name in sorted(record, key=str):
            if isinstance(value := record[name], list):
                lines += (f"  {name}[]: {item}" for item in value)
            else:
                lines += (f"  {name}: {line}" for line in str(value).split("\n"))
    return lines
