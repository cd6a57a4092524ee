"""What the handler knows about each HTML tag."""

from typing import Final, final

from mypy_extensions import i64

from streamx.scan import flags
from streamx.scan.word_table import WordTable, hash_of

# How the handler treats an element
INLINE: Final[i64] = 0
BLOCK: Final[i64] = 1
SPACED: Final[i64] = 2  # inline, but never part of its neighbour's word
LINE_BREAK: Final[i64] = 3
VOID: Final[i64] = 4  # has no content, whatever libxml2 puts inside it
WRAPPER: Final[i64] = 5  # html, head and body: libxml2 misplaces them, so they are looked through
DECLARATION: Final[i64] = 6  # meta, link and base
UNSEEN: Final[i64] = 7  # nothing inside is the page's text


@final
class Tag:
    """`kind` is one of the constants above. `number` is the same for tags that behave alike."""

    def __init__(self, name: str, kind: i64, own: i64, number: i64) -> None:
        self.name: Final = name
        self.kind: Final = kind
        self.flags: Final = own
        self.number: Final = number


# The model knows a tag by its row here, so new rows go last.
_GROUPS: Final[list[tuple[str, i64, i64]]] = [
    ("span font small big u s strike del ins mark abbr acronym q bdi bdo nobr data", INLINE, 0),
    ("div center hgroup search", BLOCK, 0),
    ("section", BLOCK, 0),
    ("p", BLOCK, flags.PARAGRAPH),
    ("h1", BLOCK, flags.HEADING),
    ("h2", BLOCK, flags.HEADING),
    ("h3", BLOCK, flags.HEADING),
    ("h4 h5 h6", BLOCK, flags.HEADING),
    ("li", BLOCK, flags.LIST_ITEM),
    ("ul menu dir", BLOCK, 0),
    ("ol", BLOCK, 0),
    ("dl dt dd", BLOCK, 0),
    ("table", BLOCK, flags.TABLE),
    ("tr thead tbody tfoot caption", BLOCK, 0),
    ("td th", BLOCK, 0),
    ("pre listing xmp plaintext", BLOCK, flags.VERBATIM),
    ("blockquote", BLOCK, flags.QUOTE),
    ("figure", BLOCK, flags.FIGURE),
    ("figcaption", BLOCK, flags.NAMED_CAPTION),
    ("main", BLOCK, flags.MAIN),
    ("article", BLOCK, flags.ARTICLE),
    ("nav", BLOCK, flags.NAV),
    ("header", BLOCK, flags.HEADER),
    ("footer", BLOCK, flags.FOOTER),
    ("aside", BLOCK, flags.ASIDE),
    ("dialog", BLOCK, flags.DIALOG),
    ("form", BLOCK, flags.FORM),
    ("fieldset legend address hr", BLOCK, 0),
    ("details", BLOCK, flags.COLLAPSED),
    ("summary", BLOCK, 0),
    ("a", INLINE, flags.LINK),
    ("button", SPACED, flags.LINK | flags.CONTROL),
    ("select datalist", BLOCK, flags.LINK | flags.CONTROL),
    ("option optgroup label", SPACED, flags.CONTROL),
    ("b strong", INLINE, flags.BOLD),
    ("i em cite", INLINE, flags.ITALIC),
    ("code kbd samp tt", INLINE, flags.CODE),
    ("time", INLINE, flags.NAMED_DATE),
    ("sup sub", INLINE, 0),
    ("rt rp", INLINE, flags.WIDGET),
    ("noscript", INLINE, flags.NOSCRIPT),
    ("video audio object canvas applet", INLINE, flags.HIDDEN),
    ("math mjx-container", INLINE, flags.MATH),
    ("img", INLINE, 0),
    ("input", SPACED, flags.CONTROL),
    ("br", LINE_BREAK, 0),
    ("wbr embed source track keygen bgsound", VOID, 0),
    ("html head body frameset", WRAPPER, 0),
    ("meta link base", DECLARATION, 0),
    ("script style title template svg iframe textarea noembed noframes", UNSEEN, 0),
]

_TAGS: Final = {
    name: Tag(name, kind, own, number)
    for number, (names, kind, own) in enumerate(_GROUPS)
    for name in names.split()
}


_LISTED: Final = list(_TAGS.values())


def _places() -> WordTable:
    table = WordTable(2 * len(_LISTED))
    for place, tag in enumerate(_LISTED):
        table.put(hash_of(tag.name), place)
    return table


_PLACES: Final = _places()


def tag_named(name: str) -> Tag:
    """Browsers show an unknown tag inline."""
    known = _LISTED[_PLACES.get(hash_of(name))]
    return known if known.name == name else Tag(name, INLINE, 0, 0)


A: Final = _TAGS["a"]
ARTICLE: Final = _TAGS["article"]
BODY: Final = Tag("body", BLOCK, 0, _TAGS["body"].number)
CELL: Final = _TAGS["td"]
DIALOG: Final = _TAGS["dialog"]
H1: Final = _TAGS["h1"]
IFRAME: Final = _TAGS["iframe"]
IMG: Final = _TAGS["img"]
INPUT: Final = _TAGS["input"]
LI: Final = _TAGS["li"]
MAIN: Final = _TAGS["main"]
OL: Final = _TAGS["ol"]
P: Final = _TAGS["p"]
ROW: Final = _TAGS["tr"]
SCRIPT: Final = _TAGS["script"]
SPAN: Final = _TAGS["span"]
SUP: Final = _TAGS["sup"]
SVG: Final = _TAGS["svg"]
TABLE: Final = _TAGS["table"]
TEMPLATE: Final = _TAGS["template"]
TITLE: Final = _TAGS["title"]
UL: Final = _TAGS["ul"]
