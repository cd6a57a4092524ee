"""What an element's tag, attributes and names say about it. Descendants inherit every flag."""

from typing import Final

from mypy_extensions import i64

# What the text is
LINK: Final[i64] = 1 << 0
HEADING: Final[i64] = 1 << 1
VERBATIM: Final[i64] = 1 << 2  # white space is kept: a code block
CODE: Final[i64] = 1 << 3
LIST_ITEM: Final[i64] = 1 << 4
TABLE: Final[i64] = 1 << 5
QUOTE: Final[i64] = 1 << 6
FIGURE: Final[i64] = 1 << 7
BOLD: Final[i64] = 1 << 8
ITALIC: Final[i64] = 1 << 9
FORM: Final[i64] = 1 << 10
CONTROL: Final[i64] = 1 << 11
MATH: Final[i64] = 1 << 12  # the text is LaTeX between dollar signs
PARAGRAPH: Final[i64] = 1 << 13

# Landmarks, by tag or ARIA role
MAIN: Final[i64] = 1 << 14
ARTICLE: Final[i64] = 1 << 15
NAV: Final[i64] = 1 << 16
HEADER: Final[i64] = 1 << 17
FOOTER: Final[i64] = 1 << 18
ASIDE: Final[i64] = 1 << 19
DIALOG: Final[i64] = 1 << 20

# Whether a reader sees it
HIDDEN: Final[i64] = 1 << 21
ARIA_HIDDEN: Final[i64] = 1 << 22
NOSCRIPT: Final[i64] = 1 << 23
COLLAPSED: Final[i64] = 1 << 24  # a tab or an accordion: one click away
STREAMED: Final[i64] = 1 << 25  # sent hidden, and moved into place by a script
MUTED: Final[i64] = 1 << 26  # hidden inside a sentence: its text is not recorded

# What its class or id calls it
NAMED_CONTENT: Final[i64] = 1 << 27
NAMED_MENU: Final[i64] = 1 << 28
NAMED_HEADER: Final[i64] = 1 << 29
NAMED_FOOTER: Final[i64] = 1 << 30
NAMED_SIDEBAR: Final[i64] = 1 << 31
NAMED_COMMENTS: Final[i64] = 1 << 32
NAMED_CONSENT: Final[i64] = 1 << 33
NAMED_SHARE: Final[i64] = 1 << 34
NAMED_RELATED: Final[i64] = 1 << 35
NAMED_PROMOTION: Final[i64] = 1 << 36
NAMED_POPUP: Final[i64] = 1 << 37
NAMED_AUTHOR: Final[i64] = 1 << 38
NAMED_DATE: Final[i64] = 1 << 39
NAMED_META: Final[i64] = 1 << 40
NAMED_CAPTION: Final[i64] = 1 << 41
NAMED_PRODUCT: Final[i64] = 1 << 42
NAMED_FORUM: Final[i64] = 1 << 43
NAMED_CARD: Final[i64] = 1 << 44
NAMED_TITLE: Final[i64] = 1 << 45
NAMED_FILTER: Final[i64] = 1 << 46
NAMED_REVIEW: Final[i64] = 1 << 47
NAMED_CONTENTS_LIST: Final[i64] = 1 << 48
NAMED_LEAD: Final[i64] = 1 << 49
NAMED_NOTE: Final[i64] = 1 << 50  # a warning or a footnote, which is content
GUTTER: Final[i64] = 1 << 51  # line numbers and buttons, if it is inside a code block
WIDGET: Final[i64] = 1 << 52  # an icon's name or an edit link: never part of a sentence

# Set by a listener: the text is not recorded
REMOVED: Final[i64] = 1 << 53

FURNITURE: Final[i64] = NAV | FOOTER | NAMED_MENU | NAMED_FOOTER
BYLINE: Final[i64] = NAMED_AUTHOR | NAMED_DATE | NAMED_META

# The two kinds of clutter that options can let back in
EXACT_CLUTTER: Final[i64] = NAV | HEADER | FOOTER | ASIDE | DIALOG
PARTIAL_CLUTTER: Final[i64] = (
    NAMED_MENU
    | NAMED_HEADER
    | NAMED_FOOTER
    | NAMED_SIDEBAR
    | NAMED_CONSENT
    | NAMED_SHARE
    | NAMED_RELATED
    | NAMED_PROMOTION
    | NAMED_POPUP
)
