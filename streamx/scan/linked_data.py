"""A page's JSON-LD, parsed once."""

from typing import Final, final

import orjson

type Node = dict[str, object]

# Repair is a hundred times slower than parsing, so each page gets this many characters of it.
_MAX_REPAIRED: Final = 256 * 1024
_LEAST_REPAIR_COST: Final = 2048
_NO_NODE: Final[dict[str, object]] = {}


@final
class LinkedData:
    """`nodes` holds the top-level objects of every script, with arrays and `@graph` flattened."""

    def __init__(self) -> None:
        self.nodes: Final[list[Node]] = []
        self._by_id: dict[str, Node] | None = None
        self._repairable = _MAX_REPAIRED

    def add(self, script: str) -> None:
        self._flatten(self._parse(script))
        self._by_id = None

    def types(self) -> set[str]:
        """The types of the top-level nodes, as `types_of` gives them."""
        return {name for node in self.nodes for name in types_of(node)}

    def article_body(self) -> str:
        """The longest `articleBody` as it was written, which may be HTML."""
        longest = ""
        for node in self.nodes:
            body = node.get("articleBody")
            if isinstance(body, str) and len(body) > len(longest):
                longest = body
        return longest

    def resolve(self, value: object) -> Node:
        """The node that a value is, or refers to by `@id`. It is empty if there is none."""
        if isinstance(value, str):
            return self._identified().get(value, _NO_NODE)
        if not isinstance(value, dict):
            return _NO_NODE
        identifier = value.get("@id")
        if isinstance(identifier, str) and "name" not in value:
            return self._identified().get(identifier, value)
        return value

    def _identified(self) -> dict[str, Node]:
        """A node may be defined at the top, or where it is first used."""
        if self._by_id is None:
            self._by_id = {}
            for node in self.nodes:
                _identify(node, self._by_id)
                for value in node.values():
                    if isinstance(value, dict):
                        _identify(value, self._by_id)
        return self._by_id

    def _parse(self, script: str) -> object:
        try:
            return orjson.loads(script)
        except orjson.JSONDecodeError:
            if "{" not in script or len(script) > self._repairable:
                return None
        self._repairable -= max(len(script), _LEAST_REPAIR_COST)
        return _repair(script)

    def _flatten(self, document: object) -> None:
        pending = [document]
        while pending:
            value = pending.pop()
            if isinstance(value, list):
                pending.extend(value[::-1])
            elif isinstance(value, dict):
                graph = value.get("@graph")
                if graph is None:
                    self.nodes.append(value)
                    continue
                if "@type" in value:
                    self.nodes.append({key: value[key] for key in value if key != "@graph"})
                pending.append(graph)


def values_of(node: Node, key: str) -> list[object]:
    """Any property may have one value or many."""
    value = node.get(key)
    if isinstance(value, list):
        return value
    return [] if value is None else [value]


def types_of(node: Node) -> list[str]:
    """In lower case and without their vocabulary: "newsarticle"."""
    return [type_name(name) for name in values_of(node, "@type") if isinstance(name, str)]


def type_name(name: str) -> str:
    return name[max(name.rfind("/"), name.rfind(":")) + 1 :].lower()


def _identify(node: Node, by_id: dict[str, Node]) -> None:
    identifier = node.get("@id")
    if isinstance(identifier, str) and len(node) > len(by_id.get(identifier, _NO_NODE)):
        by_id[identifier] = node


def _repair(script: str) -> object:
    """Templates leave line feeds and quotes in strings, comments, and commas at the end."""
    from json_repair import repair_json

    # Whatever precedes the first object is a comment or CDATA mark, or an array's bracket.
    objects = script[script.find("{") : script.rfind("}") + 1 or len(script)]
    try:
        repaired = repair_json(f"[{objects}]", skip_json_loads=True, ensure_ascii=False)
        return orjson.loads(repaired.encode("utf-8", "replace"))
    except ValueError, RecursionError:
        return None
