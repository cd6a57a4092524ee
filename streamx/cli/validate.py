"""`streamx validate RULE…`: check that rules still hold on their samples."""

import sys
from dataclasses import dataclass
from pathlib import Path

from streamx.batch.output import open_file
from streamx.cli.arguments import Parser
from streamx.cli.option_flags import add_option_flags, options_from
from streamx.cli.pages import access_from, add_access_flags, read_pages
from streamx.errors import InputError, PageSkipped
from streamx.options import Options
from streamx.rules import files, validation
from streamx.rules.rule import Rule
from streamx.sources.inputs import scheme_of
from streamx.sources.streams import Access
from streamx.terminal import printable

_OPTIONS = ("parser", "max_page_size", "max_depth", "max_seconds")


def run(argv: list[str]) -> int:
    parser = Parser(
        prog="streamx validate",
        usage="%(prog)s [OPTION ...] RULE ...",
        description="Run each rule on its samples, and compare what it finds with the snapshot\n"
        "in .validate/ beside the rule file. The first run writes the snapshot.",
    )
    parser.add_argument("paths", nargs="+", metavar="RULE", help="a rule file, or a folder of them")
    parser.add_argument("--write", action="store_true", help="accept what the rules find now")
    add_access_flags(parser)
    add_option_flags(parser, only=_OPTIONS)
    arguments = parser.parse(argv)
    arguments.cache = False  # a stored copy would hide the change that breaks a rule
    checker = _Checker(options_from(arguments), access_from(arguments), arguments.write)
    paths = [Path(each) for given in arguments.paths for each in files.rule_files(given)]
    rules = [(path, rule) for path in paths for rule in files.load_file(path).rules]
    outcomes = [checker.check(path, rule) for path, rule in rules]
    return 0 if all(outcomes) else 1


@dataclass(frozen=True, slots=True)
class _Checker:
    options: Options
    access: Access
    overwrites: bool

    def check(self, path: Path, rule: Rule) -> bool:
        if not rule.samples:
            _print(f"skipped {rule.name}: it has no samples")
        holds = True
        for sample in rule.samples:
            try:
                verdict, details = self._verdict(path, rule, sample)
            except (InputError, PageSkipped) as error:
                verdict, details = "failed", [str(error)]
            _print(f"{verdict:7} {rule.name}: {sample}", *(f"    {line}" for line in details))
            holds &= verdict in ("ok", "written")
        return holds

    def _verdict(self, path: Path, rule: Rule, sample: str) -> tuple[str, list[str]]:
        location = sample if scheme_of(sample) else str(path.absolute().parent / sample)
        pages = read_pages([location], self.access, self.options)
        now = validation.records_of(rule, pages, self.options)
        snapshot = validation.Snapshot(path, rule, sample)
        before = None if self.overwrites else snapshot.read()
        details = [] if before is None else validation.difference(before, now)
        if shortfall := validation.shortfall(rule, now):
            details.insert(0, shortfall)
        if details:
            return "broken", details
        if before is not None:
            return "ok", []
        snapshot.path.parent.mkdir(parents=True, exist_ok=True)
        with open_file(str(snapshot.path)) as file:
            file.write(snapshot.encode(now))
        return "written", []


def _print(*lines: str) -> None:
    sys.stdout.buffer.write(printable("\n".join(lines) + "\n").encode(errors="replace"))
    sys.stdout.buffer.flush()
