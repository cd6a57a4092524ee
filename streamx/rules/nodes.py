"""YAML read as nodes, which know their lines, so that every complaint can name one."""

from collections.abc import Collection
from difflib import get_close_matches
from math import isfinite
from typing import Any

import yaml
from w3lib.encoding import html_to_unicode
from yaml import MappingNode, Node, ScalarNode, SequenceNode

# Aliases let a small file stand for a huge or endless value.
_MAX_VALUES = 10_000
_MAX_INTEGER = 2**63
_SHOWN_LENGTH = 60
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TAG = "tag:yaml.org,2002:"


class Fault(Exception):
    """Something wrong at a line of a file."""

    def __init__(self, where: Node | int, cause: str) -> None:
        super().__init__(cause)
        self.line = where if isinstance(where, int) else where.start_mark.line + 1


def documents(data: bytes) -> list[Node]:
    # A rule that was copied from a web page has no-break spaces, which YAML takes for letters.
    source = html_to_unicode(None, data)[1].replace("\xa0", " ")
    try:
        found = yaml.compose_all(source, yaml.SafeLoader)
        return [node for node in found if not is_null(node)]
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        cause = f"this is not valid YAML: {error.problem}"
        if "'\\t'" in cause:
            cause = "YAML is indented with spaces, not tabs"
        raise Fault(mark.line + 1 if mark else 1, cause) from None
    except yaml.reader.ReaderError as error:
        line = source.count("\n", 0, error.position) + 1
        raise Fault(line, f"this is not text: it has the character {error.character:#x}") from None
    except ValueError, OverflowError:
        raise Fault(1, "this is not valid YAML: a number in it is out of range") from None


def is_null(node: Node) -> bool:
    return node.tag == f"{_TAG}null"


def shown(text: str) -> str:
    return repr(text if len(text) <= _SHOWN_LENGTH else f"{text[:_SHOWN_LENGTH]}…")


def pairs(node: Node, what: str) -> dict[str, tuple[Node, Node]]:
    """A mapping's key and value nodes by key, with those that `<<` merges in."""
    if not isinstance(node, MappingNode):
        raise Fault(node, f"{what} must be a mapping of keys to values")
    own: dict[str, tuple[Node, Node]] = {}
    merged: dict[str, tuple[Node, Node]] | None = None
    for key, value in node.value:
        if key.tag == f"{_TAG}merge":
            if merged is not None:
                raise Fault(key, "the key << is given twice")
            merged = pairs(value, "what << merges")
        elif (name := text(key, "a key")) in own:
            raise Fault(key, f"the key {shown(name)} is given twice")
        else:
            own[name] = key, value
    return (merged or {}) | own


def keyed(node: Node, what: str, known: Collection[str]) -> dict[str, Node]:
    """A mapping whose keys are among those known, in any letter case."""
    spellings = {name.lower(): name for name in known}
    values: dict[str, Node] = {}
    for name, (key, value) in pairs(node, what).items():
        if name.lower() not in spellings:
            raise unknown_key(key, what, known)
        values[spellings[name.lower()]] = value
    return values


def unknown_key(key: Node, what: str, known: Collection[str]) -> Fault:
    close = get_close_matches(key.value.lower(), known, n=1)
    advice = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(known)}"
    return Fault(key, f"unknown key {shown(key.value)} in {what}; {advice}")


def text(node: Node, what: str) -> str:
    if isinstance(node, SequenceNode) and node.flow_style:
        raise Fault(node, f"{what} must be text; put quotes around a value that starts with [")
    if not isinstance(node, ScalarNode):
        raise Fault(node, f"{what} must be text")
    if not node.value:
        raise Fault(node, f"{what} is empty; put quotes around a value that starts with #")
    return _whole_characters(node.value)


def items(node: Node | None) -> list[Node]:
    """A list, or a single value in the place of one."""
    if node is None or is_null(node):
        return []
    return list(node.value) if isinstance(node, SequenceNode) else [node]


def truth(node: Node | None, what: str) -> bool:
    if node is None or is_null(node):
        return False
    if not isinstance(node, ScalarNode) or node.value.lower() not in _TRUTHS:
        raise Fault(node, f"{what} must be true or false")
    return _TRUTHS[node.value.lower()]


def plain(root: Node) -> Any:
    """A value that JSON can hold. As in YAML 1.2, dates and the language `no` stay text."""
    count = 0

    def convert(node: Node) -> Any:
        nonlocal count
        if (count := count + 1) > _MAX_VALUES:
            raise Fault(root, f"this holds more than {_MAX_VALUES} values")
        if isinstance(node, SequenceNode):
            return [convert(each) for each in node.value]
        if isinstance(node, MappingNode):
            return {name: convert(each) for name, (_, each) in pairs(node, "this").items()}
        return _scalar(node)

    return convert(root)


def _scalar(node: Node) -> Any:
    if is_null(node):
        return None
    if node.tag == f"{_TAG}bool" and node.value.lower() in ("true", "false"):
        return node.value.lower() == "true"
    try:
        if node.tag == f"{_TAG}int" and abs(whole := int(node.value)) < _MAX_INTEGER:
            return whole
        if node.tag == f"{_TAG}float" and isfinite(number := float(node.value)):
            return number
    except ValueError:
        pass
    return _whole_characters(node.value)


def _whole_characters(value: str) -> str:
    """JSON's way of escaping an emoji leaves its two halves, which cannot be written out."""
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
