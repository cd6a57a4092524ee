"""A flag for each field of `Options`."""

import argparse
import re
from collections.abc import Collection
from dataclasses import fields
from typing import Any, get_args

from streamx.cli.arguments import names, size
from streamx.errors import UsageError
from streamx.options import MEGABYTE, Content, Extra, Favor, Options, Parser, Strategy

type _Flag = tuple[str, str, dict[str, Any]]


def _switch(flag: str, text: str, dest: str | None = None) -> _Flag:
    action = "store_false" if flag.startswith("--no-") else "store_true"
    return flag, text, {"action": action, "dest": dest or _field(flag)}


def _choice(flag: str, text: str, literal: Any) -> _Flag:
    return flag, text, {"choices": get_args(literal), "type": str.lower, "dest": _field(flag)}


def _value(flag: str, metavar: str, text: str, kind: Any = str) -> _Flag:
    return flag, text, {"metavar": metavar, "type": kind, "dest": _field(flag)}


def _list(flag: str, metavar: str, text: str, dest: str) -> _Flag:
    return flag, text, {"metavar": metavar, "type": names, "action": "extend", "dest": dest}


def _field(flag: str) -> str:
    return flag.removeprefix("--").removeprefix("no-").replace("-", "_")


_GROUPS = {
    "content": [
        _choice("--content", "the form of the record's text", Content),
        _switch("--links", "keep links in Markdown and HTML"),
        _switch("--images", "keep images in Markdown, HTML and original markup"),
        _switch("--dirty", "with --content original, skip the cleaning"),
        _list("--with", "FIELDS", f"add fields: {', '.join(get_args(Extra))}", "include"),
        _switch("--metadata-only", "no text; stop reading each page as early as possible"),
    ],
    "selection": [
        _choice("--strategy", "how the main content is found", Strategy),
        _choice("--favor", "lean towards less clutter, or towards less loss", Favor),
        _value("--model", "FILE", "weights to use in place of the built-in ones"),
        _value("--retry-size", "N", "select again, more loosely, under N characters", int),
        _switch("--no-exact-removal", "keep navigation, footers and the like", "remove_exact"),
        _switch("--no-partial-removal", "keep what class names mark as clutter", "remove_partial"),
        _choice("--parser", "html5lib nests as a browser does, but is slow", Parser),
    ],
    "site rules": [
        _value("--rule", "FILE", "use this rule file for every page"),
        _value("--rules", "DIR", "pick a rule from this folder by each page's URL"),
        _switch("--first", "keep only a rule's first match on each page"),
        _value("--select", "CSS", "take the content from these elements"),
        _value("--remove", "CSS", "leave these elements out"),
        _switch("--no-site-extractors", "do not use built-in or installed site extractors"),
    ],
    "filters": [
        _list("--language", "CODES", "keep pages in these languages, such as en,de", "languages"),
        _switch("--detect-language", "set the language field from the text"),
        _value("--stopword-density", "SHARE", "drop paragraphs with fewer stop words", float),
        _value("--min-text-size", "N", "drop pages with under N characters of text", int),
        _value("--min-comments-size", "N", "unless they have N characters of comments", int),
        _value("--max-elements", "N", "drop pages with more elements", int),
        _switch("--dedupe", "drop paragraphs that have been seen too often"),
        _value("--dedupe-min-size", "N", "spare paragraphs of up to N characters", int),
        _value("--dedupe-repetitions", "N", "allow N repetitions", int),
    ],
    "limits": [
        _value("--max-page-size", "SIZE", "refuse a page that decodes to more", size),
        _value("--max-header-size", "SIZE", "refuse a record with a larger header", size),
        _value("--max-depth", "N", "refuse a page that nests deeper", int),
        _value("--max-seconds", "S", "refuse a page that takes longer", float),
    ],
}


def add_option_flags(parser: argparse.ArgumentParser, only: Collection[str] | None = None) -> None:
    """Add the flags of every `Options` field, or of those named in `only`."""
    defaults = Options()
    for title, flags in _GROUPS.items():
        group = parser.add_argument_group(title)
        for flag, text, settings in flags:
            if only is not None and settings["dest"] not in only:
                continue
            default = getattr(defaults, settings["dest"])
            if settings.get("type") is size:
                text += f" (default: {default // MEGABYTE}MB)"
            elif default and "action" not in settings:
                text += f" (default: {str(default).removesuffix('.0')})"
            group.add_argument(flag, help=text, default=None, **settings)


def options_from(arguments: argparse.Namespace, **overrides: Any) -> Options:
    """Takes every attribute of `arguments` that is named like a field and is not None."""
    given = {each.name: getattr(arguments, each.name, None) for each in fields(Options)}
    try:
        return Options(**{name: it for name, it in given.items() if it is not None} | overrides)
    except UsageError as error:
        # The message names fields, and ends with the value that was given.
        rule, comma, value = str(error).partition(", not ")
        rule = re.sub(r"\w+", lambda word: _flag(word[0]) if word[0] in given else word[0], rule)
        raise UsageError(rule + comma + value) from None


def _flag(name: str) -> str:
    return next(flag for flags in _GROUPS.values() for flag, _, it in flags if it["dest"] == name)
