"""Selectors that name an element, and how likely each is to hold on a site's other pages."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from cssselect import parser as css

from streamx.rules.recording import Node
from streamx.scan import flags
from streamx.scan.hints import Hints

_MAX_PATH_STEPS = 32
_MAX_CLASSES = 8
_MAX_NAME_LENGTH = 100
_NAMING_ATTRIBUTES = ("itemprop", "role", "data-testid", "data-component", "data-block")
_TELLING_TAGS = frozenset(
    {"article", "main", "aside", "nav", "header", "footer", "figure", "figcaption", "form"}
    | {"button", "noscript", "video", "dialog", "h1", "body"}
)
# Names that belong to one page, such as post-1234 and tag-storms
_OF_ONE_PAGE = re.compile(r"(?:^|[-_])\d{3,}(?:$|[-_])|^(?:tag|category|format|status)-")
# Names that a build or a styling framework makes up, such as css-1x2y3z, md:flex and mt-4
_OF_A_STYLE = re.compile(r"[\d:/\[]|^(?:clearfix|flex|grid|row|col|container|block|relative)\b")
_SLIDESHOW = re.compile(r"(?i)(?<![a-z])(?:slide(?:s|r|show)?|carousel|swiper|gallery)(?![a-z])")

# The risk that a selector fails on another page, from 0 to 1
_MEANINGFUL, _PLAIN, _STYLED, _ANY_TAG, _SINGULAR = 0.0, 0.1, 0.4, 0.6, 1.0


class Name(NamedTuple):
    selector: str
    risk: float


def names_of(node: Node) -> Iterator[Name]:
    """Each of the compound selectors that match an element."""
    tag = _tag(node.name)
    attributes = node.attributes
    for word in _classes(node)[:_MAX_CLASSES]:
        yield _class_name(tag, word)
    if identifier := _identifier(node):
        repeats_text = node.element is not None and node.element.flags & flags.HEADING
        yield Name(_hash(identifier), _SINGULAR if repeats_text else _risk(identifier) + _PLAIN / 2)
    for name in _NAMING_ATTRIBUTES:
        if re.fullmatch(r"[\w -]{1,100}", value := attributes.get(name, "")):
            yield Name(f'[{name}="{value}"]', _risk(value))
    if "hidden" in attributes:
        yield Name("[hidden]", _MEANINGFUL)
    yield Name(tag, _PLAIN / 2 if node.name in _TELLING_TAGS else _ANY_TAG)


def is_slideshow(node: Node) -> bool:
    return _SLIDESHOW.search(node.attributes.get("class", "")) is not None


def path_of(node: Node) -> str:
    """A selector that shows where an element is, through its nearest ancestors."""
    steps = []
    for each in islice(node.lineage(), _MAX_PATH_STEPS):
        identifier = _identifier(each)
        classes = "".join(map(_class, _classes(each)[:_MAX_CLASSES]))
        steps.append(_tag(each.name) + (identifier and _hash(identifier)) + classes)
    return " > ".join(reversed(steps))


def _classes(node: Node) -> list[str]:
    words = re.findall(r"[^ \t\n\f\r]+", node.attributes.get("class", ""))
    return [word for word in words if _is_usable(word)]


def _identifier(node: Node) -> str:
    identifier = node.attributes.get("id", "")
    return identifier if _is_usable(identifier) else ""


def _is_usable(name: str) -> bool:
    return len(name) <= _MAX_NAME_LENGTH and name.isprintable()


@lru_cache(maxsize=4096)
def _class_name(tag: str, word: str) -> Name:
    return Name(tag + _class(word), _risk(word))


def _risk(name: str) -> float:
    if _OF_ONE_PAGE.search(name):
        return _SINGULAR
    if _OF_A_STYLE.search(name):
        return _STYLED
    return _MEANINGFUL if Hints(name).flags or _SLIDESHOW.search(name) else _PLAIN


# cssselect escapes the names.
@lru_cache(maxsize=256)
def _tag(name: str) -> str:
    return css.Element(None, name).canonical()


def _class(word: str) -> str:
    return css.Class(css.Element(), word).canonical().removeprefix("*")


def _hash(identifier: str) -> str:
    return css.Hash(css.Element(), identifier).canonical().removeprefix("*")
