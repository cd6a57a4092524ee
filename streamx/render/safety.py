"""Which of a page's own tags and attributes can be written out without carrying a script."""

import re
from html import unescape
from typing import Final

_TAG: Final = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")
_ATTRIBUTE: Final = re.compile(r"(?:xml:)?[a-z][a-z0-9_-]*")
# Each runs code, or changes how a browser parses what is in it.
_UNWRITTEN: Final = frozenset(
    """noscript applet frame portal fencedframe math mjx-container animate set use image
    isindex""".split()  # noqa: SIM905
)
_STAND_INS: Final = {"xmp": "pre", "plaintext": "pre", "listing": "pre"}
# Handlers, a frame's inline page, and the directives that common frameworks evaluate
_SCRIPTED: Final = re.compile(r"(?:data-)?(?:on|srcdoc|x-|v-|ng-|hx-)")
_IGNORED_IN_URLS: Final = re.compile(r"[\x00- \x7f-\xa0\u200b-\u200f\ufeff\ufffd]+")
_SCRIPT_URL: Final = re.compile(
    r"(?:java|vb|live)script:|(?:^|[,(=\"'])data:(?!image/(?:png|gif|jpe?g|webp|avif)[;,])"
)
# Escapes and comments can spell anything.
_SCRIPT_IN_STYLE: Final = re.compile(r"\\|/\*|expression\(|behavior:|-moz-binding|@import")
_PROSE: Final = frozenset(["alt", "title", "aria-label"])


def safe_tag(name: str) -> str:
    """Empty if the element must be left out, with its content in its place."""
    name = _STAND_INS.get(name, name)
    return name if name not in _UNWRITTEN and _TAG.fullmatch(name) else ""


def is_safe_attribute(name: str, value: str) -> bool:
    if not _ATTRIBUTE.fullmatch(name) or _SCRIPTED.match(name):
        return False
    if name == "class" or name == "id":
        return "script:" not in value.lower()
    if name != "style" and ":" not in value and "&" not in value:
        return True  # it names no scheme
    if name in _PROSE:
        value = value.replace(": ", " ")  # "JavaScript: a history" is no URL
    plain = _IGNORED_IN_URLS.sub("", unescape(value)).lower()
    return not _SCRIPT_URL.search(plain) and not (
        name == "style" and _SCRIPT_IN_STYLE.search(plain)
    )
