"""CSS selectors, parsed by cssselect and turned into the steps of a program."""

from difflib import get_close_matches

import cssselect
from cssselect import parser as css

from streamx.errors import UsageError
from streamx.rules import matching
from streamx.rules.matching import AttributeTest, PositionTest, Program, Scope, Step

# Every element is tested against every step. A long list of things to remove has a hundred.
MAX_STEPS = 2000

_RELATIONS = {
    " ": matching.ANCESTOR,
    ">": matching.PARENT,
    "+": matching.PREVIOUS_SIBLING,
    "~": matching.EARLIER_SIBLING,
}
_OPERATORS = {
    "exists": matching.EXISTS,
    "=": matching.EQUALS,
    "!=": matching.DIFFERS,
    "~=": matching.HAS_WORD,
    "|=": matching.HAS_SUBTAG,
    "^=": matching.STARTS,
    "$=": matching.ENDS,
    "*=": matching.CONTAINS,
}
_LOOKING_AHEAD = (
    *("has", "contains", "empty", "last-child", "last-of-type", "only-child", "only-of-type"),
    *("nth-last-child", "nth-last-of-type"),
)
_SUPPORTED = (
    "first-child",
    "first-of-type",
    "nth-child",
    "nth-of-type",
    "not",
    "is",
    "where",
    "root",
)
_SHOWN_LENGTH = 80


class BadSelector(UsageError):
    def __init__(self, message: str, is_css: bool = True) -> None:
        super().__init__(message)
        self.is_css = is_css


class _Unsupported(Exception):
    pass


def add_selector(program: Program, text: str, scope: Scope | None = None) -> int:
    """Add a selector list, and return the bits of which a matching element has at least one.

    With a scope it matches only inside that element, and may begin with `>` or `:scope`.
    """
    shown = repr(text if len(text) <= _SHOWN_LENGTH else f"{text[:_SHOWN_LENGTH]}…")
    try:
        bits = 0
        for selector in cssselect.parse(f":scope {text}" if _starts_at_scope(text) else text):
            if selector.pseudo_element is not None:
                raise _Unsupported("a pseudo-element is no element of the page")
            bits |= _add_chain(program, selector.parsed_tree, scope)
    except _Unsupported as error:
        raise BadSelector(f"selector {shown}: {error}") from None
    except (cssselect.SelectorError, UnicodeError, RecursionError) as error:
        raise BadSelector(f"selector {shown} is not valid: {_cause(error)}", False) from None
    return bits


def _starts_at_scope(text: str) -> bool:
    return text.lstrip().startswith(">")


def _cause(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "it nests too deeply"
    cause = "".join(filter(str.isprintable, str(error)[: 2 * _SHOWN_LENGTH]))
    if cause.startswith("Expected ')', got <DELIM ','"):
        return "write :not(a):not(b) for :not(a, b)"
    return cause


def _add_chain(program: Program, tree: css.Tree, scope: Scope | None) -> int:
    links: list[tuple[int, css.Tree]] = []
    while isinstance(tree, css.CombinedSelector):
        links.append((_RELATIONS[tree.combinator], tree.subselector))
        tree = tree.selector
    bit = matching.DOCUMENT if scope is None else scope.bit
    if not (links and _is_scope(tree)):
        links.append((matching.ANYWHERE if scope is None else matching.ANCESTOR, tree))
    elif scope is None:
        bit = _add_root(program)
    elif links[-1][0] not in (matching.ANCESTOR, matching.PARENT):
        raise _Unsupported("it can match only inside the element that it starts from")
    for relation, compound in reversed(links):
        step = Step(relation, bit)
        _add_tests(program, step, compound)
        bit = program.add(step, scope)
        if len(program.steps) > MAX_STEPS:
            raise _Unsupported(f"the selectors have more than {MAX_STEPS} parts in all")
    return bit


def _is_scope(tree: css.Tree) -> bool:
    return isinstance(tree, css.Pseudo) and tree.canonical() == "*:scope"


def _add_root(program: Program) -> int:
    return program.add(Step(matching.PARENT, matching.DOCUMENT), None)


def _add_tests(program: Program, step: Step, tree: css.Tree) -> None:
    while not isinstance(tree, css.Element):
        match tree:
            case css.Class():
                step.attributes.append(AttributeTest("class", matching.HAS_WORD, tree.class_name))
            case css.Hash():
                step.attributes.append(AttributeTest("id", matching.EQUALS, tree.id))
            case css.Attrib():
                step.attributes.append(_attribute_test(tree))
            case css.Negation():
                step.none_of |= _add_chain(program, tree.subselector, None)
            case css.Matching() | css.SpecificityAdjustment():
                choices = [_add_chain(program, each, None) for each in tree.selector_list]
                step.one_of_each.append(sum(choices))
            case css.Pseudo(ident="root"):
                step.one_of_each.append(_add_root(program))
            case css.Pseudo(ident="first-child" | "first-of-type"):
                step.positions.append(PositionTest(0, 1, tree.ident == "first-of-type"))
            case css.Function(name="nth-child" | "nth-of-type"):
                step.positions.append(_position_test(tree))
            case css.Pseudo(ident=name) | css.Function(name=name):
                raise _refusal(name)
            case _:
                raise _refusal("has")
        tree = tree.selector
    _refuse_namespace(tree.namespace)
    step.name = tree.element and css.ascii_lower(tree.element)


def _attribute_test(tree: css.Attrib) -> AttributeTest:
    _refuse_namespace(tree.namespace)
    value = "" if tree.value is None else tree.value.value or ""
    name = css.ascii_lower(tree.attrib)
    return AttributeTest(name, _OPERATORS[tree.operator], value, tree.flag == "i")


def _position_test(tree: css.Function) -> PositionTest:
    try:
        every, offset = css.parse_series(tree.arguments)
    except ValueError:
        raise _Unsupported(
            f":{tree.name}() takes a number, odd, even or a form like 2n+1"
        ) from None
    return PositionTest(every, offset, tree.name == "nth-of-type")


def _refuse_namespace(namespace: str | None) -> None:
    if namespace not in (None, "*"):
        raise _Unsupported(r"HTML has no namespaces; write fb\:like for the tag fb:like")


def _refusal(name: str) -> _Unsupported:
    if name in _LOOKING_AHEAD:
        return _Unsupported(f":{name} needs to look ahead, and a page is read only once")
    if name == "scope":
        return _Unsupported(":scope stands alone before a combinator, as in ':scope > p'")
    if name in _SUPPORTED:
        return _Unsupported(f":{name} is written with the wrong arguments")
    close = get_close_matches(name, _SUPPORTED, n=1)
    advice = f"; did you mean :{close[0]}?" if close else ""
    return _Unsupported(f"{':' + name[:_SHOWN_LENGTH]!r} is not supported{advice}")
