"""The parser that every subcommand builds on, and the kinds of value that flags take."""

import argparse
import re
from typing import Any, NoReturn

from streamx.errors import UsageError

SUBCOMMANDS = {
    "density": "list each element's counters and density scores",
    "inspect": "write a report that shows why each block was kept or dropped",
    "analyze": "write a site rule from sample pages",
    "examine": "look at a page's elements while writing a rule",
    "validate": "check that site rules still hold on their samples",
}

_SIZE = re.compile(r"(\d+(?:\.\d+)?) *(?:([kmgt])i?)?b?", re.IGNORECASE)


class Parser(argparse.ArgumentParser):
    """Raises UsageError, with one line, for a wrong call."""

    def __init__(self, **settings: Any) -> None:
        settings.setdefault("formatter_class", argparse.RawDescriptionHelpFormatter)
        # An abbreviation in a script would break when a later release adds a flag.
        super().__init__(allow_abbrev=False, suggest_on_error=True, add_help=False, **settings)
        # A flag outside any group makes argparse load its help formatter, which is slow.
        self.general = self.add_argument_group("general")
        self.general.add_argument("-h", "--help", action="help", help="show this help")

    def parse(self, argv: list[str]) -> argparse.Namespace:
        """Like `parse_args`, but flags may stand between inputs."""
        arguments, unknown = self.parse_known_intermixed_args(argv)
        if unknown:
            from difflib import get_close_matches

            flag = unknown[0].partition("=")[0]
            near = get_close_matches(flag, self._option_string_actions, n=1)
            hint = f"; did you mean {near[0]}?" if near else ""
            self.error(f"unknown argument {flag}{hint}")
        return arguments

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def size(text: str) -> int:
    """Bytes, from the likes of 4096, 64k, 128MB or 1.5 GiB. Units are powers of 1,024."""
    if not (match := _SIZE.fullmatch(text.strip())):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 4096, 64KB or 128MB")
    return int(float(match[1]) * (1 << 10 * " kmgt".index((match[2] or " ").lower())))


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def seconds(text: str) -> float:
    value = float(text)
    if not 0 < value < float("inf"):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return value


def names(text: str) -> list[str]:
    return text.split(",")


def shard(text: str) -> slice:
    index, _, total = text.partition("/")
    if not (index.isdecimal() and total.isdecimal() and 1 <= int(index) <= int(total)):
        raise argparse.ArgumentTypeError(f"{text!r} is not K/N with K from 1 to N, such as 1/8")
    return slice(int(index) - 1, None, int(total))
