"""The language of a code block, wherever its highlighter wrote it."""

import re
from typing import Final

from streamx.scan import flags
from streamx.scan.outline import Element, Outline

_ATTRIBUTES: Final = """data-language data-lang data-code-language data-enlighter-language
    data-tagsearch-lang language""".split()  # noqa: SIM905
_NAME: Final = r"[a-z][a-z0-9+#.-]{0,23}"
# In order of trust. The last is for highlighters that put a bare name beside their own.
_IN_CLASS: Final = [
    re.compile(rf"(?:^|[\s-])(?:language-|lang-|lang:|brush: ?)({_NAME})(?![^\s;])"),
    re.compile(rf"(?:^|\s)(?:highlight-(?:source-|text-)?|gatsby-code-|type-)({_NAME})(?!\S)"),
    re.compile(rf"^(?:hljs|sourcecode|syntaxhighlighter(?: +nogutter)?|highlight) +({_NAME})$"),
    re.compile(rf"^({_NAME}) hljs$"),
]
_IS_NAME: Final = re.compile(_NAME)
_NOT_LANGUAGES: Final = frozenset(
    """none auto default generic undefined null nohighlight no-highlight notranslate highlight
    wrap wrapper container block code line lines chroma hljs""".split()  # noqa: SIM905
)
_MAX_INSIDE: Final = 12
_MAX_AROUND: Final = 4
# A wrapper may hold a file's name and a button beside the code.
_MAX_WRAPPER_BLOCKS: Final = 3


def language_of(outline: Outline, code: Element) -> str:
    """Empty if the page does not say."""
    index = code.index
    for _ in range(_MAX_INSIDE):
        if index >= code.end_index:
            break
        element = outline.elements[index]
        index = index + 1 if element.chars else element.end_index
        if element.tag.name != "span" and (language := _declared(element)):
            return language
    wrapper = outline.parent_of(code)
    for _ in range(_MAX_AROUND):
        blocks = wrapper.end_block - wrapper.first_block
        if blocks > _MAX_WRAPPER_BLOCKS or wrapper.own & (flags.ARTICLE | flags.MAIN):
            break
        if language := _declared(wrapper):
            return language
        wrapper = outline.parent_of(wrapper)
    return ""


def _declared(element: Element) -> str:
    attributes = element.attributes
    if not attributes:
        return ""
    names = [attributes.get(key, "").strip().lower() for key in _ATTRIBUTES]
    classes = attributes.get("class", "").strip().lower()
    for pattern in _IN_CLASS if classes else []:
        names += pattern.findall(classes)
    if element.tag.name == "pre" and not attributes.get("lang", "en").startswith("en"):
        names.append(attributes["lang"].lower())
    for name in names:
        if name and name not in _NOT_LANGUAGES and _IS_NAME.fullmatch(name):
            return name
    return ""
