"""The text of an `extract/v1` rule file, as rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath

import orjson
from yaml import MappingNode, Node

from streamx.errors import UsageError
from streamx.rules import nodes
from streamx.rules.gathering import Query
from streamx.rules.nodes import Fault
from streamx.rules.rule import API_VERSION, Field, Rule
from streamx.rules.selectors import BadSelector, add_selector
from streamx.rules.urls import UrlPattern

_REQUIREMENTS = {"$name_required": "name", "$document_required": "document"}
_RULE_KEYS = ("apiVersion", "urls", "samples", "meta", "extract", *_REQUIREMENTS)
_FIELD_KEYS = (
    *("select", "content", "removes", "attribute", "jsonld"),
    *("split", "first", "list", "adds", "edit"),
)
_RECORD_KEY = "$select"


def parse_rules(data: bytes, path: str) -> list[Rule]:
    """A file may hold several rules, as a list or as YAML documents."""
    stem = PurePath(path).stem.encode(errors="replace").decode()
    try:
        found = [node for document in nodes.documents(data) for node in nodes.items(document)]
        if not found:
            raise Fault(1, "there is no rule in this file")
        names = [stem] if len(found) == 1 else [f"{stem}#{n + 1}" for n in range(len(found))]
        return list(map(_rule, found, names, strict=True))
    except Fault as fault:
        raise UsageError(f"{path}:{fault.line}: {' '.join(str(fault).split())}") from None
    except RecursionError:
        raise UsageError(f"{path}:1: its values nest too deeply") from None


def _rule(node: Node, name: str) -> Rule:
    keys = nodes.keyed(node, "a rule", _RULE_KEYS)
    for version in nodes.items(keys.get("apiVersion")):
        if (given := nodes.text(version, "apiVersion")).lower() != API_VERSION:
            raise Fault(version, f"this release reads {API_VERSION}, not {nodes.shown(given)}")
    rule = Rule(
        name=name,
        urls=[_pattern(each) for each in nodes.items(keys.get("urls"))],
        samples=[nodes.text(each, "a sample") for each in nodes.items(keys.get("samples"))],
        required=[field for key, field in _REQUIREMENTS.items() if nodes.truth(keys.get(key), key)],
    )
    if "meta" in keys and not nodes.is_null(keys["meta"]):
        rule.meta = _constants(keys["meta"])
    if "extract" not in keys:
        raise Fault(node, "a rule needs the key 'extract', with its fields indented below it")
    _add_fields(rule, keys["extract"])
    return rule


def _pattern(node: Node) -> UrlPattern:
    text = nodes.text(node, "a URL")
    try:
        pattern = UrlPattern.parse(text)
    except ValueError:
        pattern = None
    if pattern is None or any(sign in pattern.host for sign in " ,*") or "*" in pattern.path:
        raise Fault(node, f"{nodes.shown(text)} is not one host or URL, such as example.com/news")
    return pattern


def _constants(node: Node) -> dict[str, object]:
    nodes.pairs(node, "meta")
    constants: dict[str, object] = nodes.plain(node)
    try:
        orjson.dumps([[[constants]]])  # as deep as it will be in a list of records
    except TypeError:
        raise Fault(node, "meta nests too deeply") from None
    return constants


def _add_fields(rule: Rule, node: Node) -> None:
    fields = nodes.pairs(node, "extract")
    for name in [name for name in fields if name.startswith("$")]:
        key, value = fields.pop(name)
        if name in _REQUIREMENTS:
            raise Fault(key, f"{name} belongs beside 'extract', not inside it")
        if name.lower() != _RECORD_KEY:
            raise nodes.unknown_key(key, "extract", [_RECORD_KEY])
        with _selector_at(value, _RECORD_KEY) as selector:
            rule.set_record_selector(selector)
    for name, (_, value) in fields.items():
        if isinstance(value, MappingNode):
            _add_field(rule, name, nodes.keyed(value, f"the field {name!r}", _FIELD_KEYS))
        else:
            _add_field(rule, name, {"select": value})


def _add_field(rule: Rule, name: str, keys: dict[str, Node]) -> None:
    def text(key: str) -> str | None:
        return nodes.text(keys[key], key) if key in keys else None

    attribute = text("attribute")
    field = Field(
        name=name,
        attribute=attribute and attribute.lower(),
        jsonld=text("jsonld"),
        split=text("split"),
        first=nodes.truth(keys.get("first"), "first") or name == "name",
        is_list=nodes.truth(keys.get("list"), "list"),
        adds=[nodes.text(each, "adds") for each in nodes.items(keys.get("adds"))],
    )
    if "select" in keys:
        with _selector_at(keys["select"], f"the selector of {name!r}") as selector:
            query = rule.add_field(field, selector)
    elif field.jsonld:
        query = rule.add_field(field, 'script[type*="ld+json" i]')
    else:
        query = rule.add_field(field, None)
    if "content" in keys:
        with _selector_at(keys["content"], "content") as selector:
            query.content = add_selector(rule.plan.program, selector, query.scope)
    for removed in nodes.items(keys.get("removes")):
        _add_removal(rule, field, query, removed)


def _add_removal(rule: Rule, field: Field, query: Query, node: Node) -> None:
    """Beside `content` it is a selector. Elsewhere it is literal text, unless it reads as CSS."""
    with _selector_at(node, "removes") as text:
        is_prose = text != text.lower() and all(word.isalpha() for word in text.split())
        if not query.content and (is_prose or not field.reads_text):
            field.deletes.append(text)
            return
        try:
            query.removes |= add_selector(rule.plan.program, text, query.scope)
        except BadSelector as error:
            if query.content or error.is_css:
                raise
            field.deletes.append(text)


@contextmanager
def _selector_at(node: Node, what: str) -> Iterator[str]:
    try:
        yield nodes.text(node, what)
    except BadSelector as error:
        raise Fault(node, str(error)) from None
