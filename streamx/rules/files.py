"""Rule files and folders of them, parsed once for as long as they stay the same."""

import os
import stat
from functools import lru_cache
from pathlib import Path
from time import time_ns
from typing import NamedTuple

from streamx.errors import UsageError
from streamx.options import MEGABYTE, FilePath
from streamx.rules.parsing import parse_rules
from streamx.rules.rule import Rule
from streamx.rules.urls import UrlIndex

MAX_FILE_SIZE = MEGABYTE
_ENDINGS = (".yaml", ".yml")
# File systems round times, at worst to two seconds. So a younger file may change unnoticed.
_SETTLING_NS = 2_500_000_000


class _Version(NamedTuple):
    """Equal only for the same content."""

    path: str
    stamp: tuple[int, ...] | bytes


class RuleSet:
    def __init__(self, rules: list[Rule]) -> None:
        self.rules = rules
        self._index = UrlIndex((url, rule) for rule in rules for url in rule.urls)

    def matching(self, url: str | None) -> list[Rule]:
        return self._index.matching(url)

    def forced(self, url: str | None) -> list[Rule]:
        """Every rule, beginning with those that are for this URL."""
        first = self.matching(url)
        return first + [rule for rule in self.rules if not any(rule is each for each in first)]


def load_file(path: FilePath) -> RuleSet:
    return _load([os.fspath(path)])


def load_folder(path: FilePath) -> RuleSet:
    return _load(rule_files(path))


def rule_files(path: FilePath) -> list[str]:
    """The YAML files in and below a folder, hidden ones aside. A file stands for itself."""
    root = os.fspath(path)
    if not Path(root).is_dir():
        return [root]
    found: list[str] = []
    for folder, folders, names in os.walk(root, onerror=_refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        start = folder if folder.endswith(os.sep) else folder + os.sep
        found += (start + name for name in names if _is_rule_file(name))
    if not found:
        raise UsageError(f"{root}: this folder has no rule files (*.yaml or *.yml)")
    return sorted(found)


def _is_rule_file(name: str) -> bool:
    return name.lower().endswith(_ENDINGS) and not name.startswith(".")


def _refuse(error: OSError) -> None:
    raise UsageError(f"{error.filename}: cannot read rules: {error.strerror}") from None


def _load(paths: list[str]) -> RuleSet:
    settled = time_ns() - _SETTLING_NS
    try:
        return _rule_set(tuple(_version(path, settled) for path in paths))
    except OSError as error:
        _refuse(error)
        raise


def _version(path: str, settled: int) -> _Version:
    status = os.stat(path)  # noqa: PTH116 (a Path would cost more than the call)
    if not stat.S_ISREG(status.st_mode):
        # A pipe can be read only once, and each worker reads the rules for itself.
        raise UsageError(f"{path}: cannot read rules: this is not a regular file")
    if max(status.st_mtime_ns, status.st_ctime_ns) > settled:
        return _Version(path, _read(path))
    stamp = status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return _Version(path, stamp)


def _read(path: str) -> bytes:
    with Path(path).open("rb") as file:
        data = file.read(MAX_FILE_SIZE + 1)
    if len(data) > MAX_FILE_SIZE:
        raise UsageError(f"{path}: a rule file has at most {MAX_FILE_SIZE} bytes")
    return data


@lru_cache(maxsize=256)
def _rule_set(versions: tuple[_Version, ...]) -> RuleSet:
    rules: list[Rule] = []
    for path, stamp in versions:
        rules += _parse(stamp if isinstance(stamp, bytes) else _read(path), path)
    return RuleSet(rules)


_parse = lru_cache(maxsize=1024)(parse_rules)
