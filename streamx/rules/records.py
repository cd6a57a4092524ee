"""From what a rule gathered on a page to its records."""

from collections.abc import Iterator
from copy import deepcopy
from html import unescape
from typing import Any

import orjson

from streamx.options import Options
from streamx.rules import excerpts
from streamx.rules.finding import TEXT_FIELDS, Finding
from streamx.rules.gathering import Gatherer, Match, Record
from streamx.rules.rule import Field, Rule
from streamx.scan.linked_data import LinkedData, values_of
from streamx.scan.outline import Outline
from streamx.selection.spans import Selection


class RuleRun:
    """One rule on one page. `listener` follows the pass."""

    def __init__(self, rule: Rule, options: Options) -> None:
        self.rule = rule
        self.name = f"rule:{rule.name}"
        self.listener = Gatherer(rule.plan)
        self._options = options

    def findings(self, outline: Outline) -> Iterator[Finding]:
        """The records in which the rule found something, and all that it requires."""
        records = [each for each in self.listener.records if not each.whole.is_removed()]
        for record in records:
            fields, selection = self._read(record, outline)
            if not self._is_enough(fields):
                continue
            if selection is None and len(records) > 1:
                # The whole page's text would be wrong for one record of many.
                selection = excerpts.selection_of([record.whole], outline, self.name)
            for field, gathered in zip(self.rule.fields, record.fields, strict=True):
                if field.name.lower() in TEXT_FIELDS and field.name in fields:
                    excerpts.drop_images_in(gathered.removed, outline)
                    if self._options.metadata_only:
                        del fields[field.name]
            fields = deepcopy(self.rule.meta) | fields
            yield Finding(self.name, selection, fields, fields)

    def constants(self) -> Finding:
        """What is left of the rule on a page where it finds nothing."""
        meta = deepcopy(self.rule.meta)
        return Finding(metadata=meta, fields=meta)

    def _is_enough(self, fields: dict[str, Any]) -> bool:
        rule = self.rule
        has_required = all(name in fields or name in rule.meta for name in rule.required)
        return has_required and bool(fields or not rule.fields)

    def _read(self, record: Record, outline: Outline) -> tuple[dict[str, Any], Selection | None]:
        fields: dict[str, Any] = {}
        bodies: dict[str, tuple[Field, list[Match], list[str]]] = {}
        for field, gathered in zip(self.rule.fields, record.fields, strict=True):
            matches = [each for each in gathered.matches if not each.is_removed()]
            values = _values(field, matches, outline)
            if field.is_list and not field.first:
                values += field.adds
            if values:
                fields[field.name] = _shaped(field, values)
                bodies[field.name.lower()] = field, matches, values
        body = next((bodies[name] for name in TEXT_FIELDS if name in bodies), None)
        return fields, body and self._selection(*body, outline)

    def _selection(
        self, field: Field, matches: list[Match], values: list[str], outline: Outline
    ) -> Selection:
        if field.reads_text and field.split is None and not field.deletes:
            if field.first:
                matches = [next(each for each in matches if _values(field, [each], outline))]
            return excerpts.selection_of(matches, outline, self.name)
        text = "\n".join(values)
        if field.jsonld and "</" in text:
            return excerpts.selection_of_html(text, self.name, self._options)
        return excerpts.selection_of_text(text, self.name)


def _shaped(field: Field, values: list[str]) -> str | list[str]:
    return values if field.is_list and not field.first else "\n".join(values)


def _values(field: Field, matches: list[Match], outline: Outline) -> list[str]:
    texts: Iterator[str] = (excerpts.text_of(each, outline) for each in matches)
    if field.jsonld is not None:
        texts = _linked_values(list(texts), field.jsonld)
    if field.split is not None:
        texts = (part for text in texts for part in text.split(field.split))
    values = filter(None, (_tidy(field, text) for text in texts))
    if field.first:
        return [first] if (first := next(values, None)) else []
    return list(values)


def _tidy(field: Field, text: str) -> str:
    """A value is one line, but a document keeps its paragraphs."""
    if field.name.lower() not in TEXT_FIELDS:
        # A bar at either end is what separated it from its neighbours.
        text = " ".join(text.split()).strip(" |")
    for literal in field.deletes:
        text = text.replace(literal, "")
    return text.strip()


def _linked_values(scripts: list[str], key: str) -> Iterator[str]:
    """The values of the first object that has the key. A person or the like gives its name."""
    data = LinkedData()
    for script in scripts:
        data.add(script)
    for value in next(filter(None, (values_of(node, key) for node in data.nodes)), []):
        if isinstance(value, dict):
            node = data.resolve(value)
            value = node.get("name") or node.get("url") or node.get("@value") or node
        if isinstance(value, str):
            yield value if "</" in value else unescape(value)
        elif value is not None:
            try:
                yield orjson.dumps(value).decode()
            except TypeError:  # orjson reads deeper nesting than it writes
                continue
