"""Mathematics, wherever a page keeps it, as LaTeX.

A renderer leaves several copies of a formula: its source, MathML, and glyphs or an image. One
capture takes them all and gives the best. A class such as "math" starts none, as prose has it too.
"""

from typing import Final, final

from mypy_extensions import i64

from streamx.scan import tags
from streamx.scan.captures import Capture
from streamx.scan.events import parse_markup
from streamx.scan.latex import between_dollars, has_notation, is_prose
from streamx.scan.mathml import MathML
from streamx.scan.tags import Tag

# MathJax 2 leaves up to three siblings for a formula, in this order.
_NO_COPY: Final[i64] = 0
_PREVIEW: Final[i64] = 1
_RENDERING: Final[i64] = 2
_SCRIPT: Final[i64] = 3

_SOURCE_ATTRIBUTES: Final = ["data-latex", "data-tex", "data-math", "data-formula", "alttext"]
_SWITCHES: Final = frozenset(["", "0", "1", "on", "off", "yes", "no", "tex"])
_RENDERED: Final = frozenset(["katex", "katex-display", "mwe-math-element"])
_MATHJAX: Final = frozenset(
    ["MathJax", "MathJax_CHTML", "MathJax_SVG", "MathJax_MathML", "MathJax_PHTML"]
)
_MATHJAX_DISPLAYS: Final = frozenset(["MathJax_Display", "MathJax_SVG_Display", "MJXc-display"])
_IMAGE_NAMES: Final = frozenset(["latex", "tex", "math", "equation", "formula"])
_IMAGE_PREFIXES: Final = ("ql-img-", "mwe-math-")
_IMAGE_SERVICES: Final = ["latex.php", ".latex?", "tex.cgi", "cht=tx", "/equation?tex="]
# More words than this, under an attribute that claims to be their source, are the page's prose.
_MAX_LABEL_WORDS: Final = 8


@final
class Formula(Capture):
    def __init__(self, name: str, attributes: dict[str, str]) -> None:
        super().__init__()
        self.ends_with_space = False  # whether it took white space while looking for a copy
        self._copy = _mathjax_copy(name, attributes)
        self._is_display = False
        self._is_rendered = False
        self._attribute = ""
        self._mathml: Final = MathML()
        self._mathml_markup = ""
        self._script_type = ""
        self._script: Final[list[str]] = []
        self._glyphs: Final[list[str]] = []
        self._read(name, attributes)

    def takes_start(self, name: str, attributes: dict[str, str]) -> bool:
        if self.depth == 0:
            copy = _mathjax_copy(name, attributes)
            if self._copy == _NO_COPY or copy <= self._copy:
                return False
            self._copy = copy
            self.ends_with_space = False
        elif self._is_left_open(name):
            return False
        self.depth += 1
        self._read(name, attributes)
        return True

    def takes_data(self, text: str) -> bool:
        if self.depth == 0:
            awaits_copy = _NO_COPY < self._copy < _SCRIPT and text.isspace()
            self.ends_with_space = self.ends_with_space or awaits_copy
            return awaits_copy
        if self._script_type:
            self._script.append(text)
        elif not self._mathml.is_open():
            self._glyphs.append(text)
        elif self._mathml.expects_text():
            self._mathml.data(text)
        else:
            self.ends_with_space = self.ends_with_space or text.isspace()
            return text.isspace()  # words outside any token follow an unclosed `math`
        return True

    def takes_end(self) -> bool:
        if self.depth > 0 and self._mathml.is_open():
            self._mathml.end()
            self.ends_with_space = False
        return super().takes_end()

    def text(self) -> str:
        """The formula between dollar signs, or what was taken if it proves to be none."""
        glyphs = "".join(self._glyphs)
        source = self._source()
        if not self._is_rendered and is_prose(glyphs) and len(glyphs.split()) > _MAX_LABEL_WORDS:
            return glyphs
        if not source and (is_prose(glyphs) or not self._is_rendered):
            return glyphs
        formula = between_dollars(source or glyphs, self._is_display)
        return f" {formula} " if formula.startswith("$$") else formula

    def _source(self) -> str:
        script = "".join(self._script)
        if self._script_type.startswith("math/mml"):
            self._mathml_markup = script
        elif script.strip():
            return script
        converted = self._mathml.latex()
        if not converted and self._mathml_markup.strip():
            parse_markup(self._mathml_markup, self._mathml)
            converted = self._mathml.latex()
        return self._mathml.annotation.strip() or self._attribute or converted

    def _is_left_open(self, name: str) -> bool:
        """Whether this tag is the page's again, which libxml2 nests in an unclosed formula."""
        tag = tags.tag_named(name)
        if self._mathml.is_open() and not self._mathml.expects_text():
            return name != "math" and (tag.number != 0 or tag is tags.SPAN)
        return tag.kind == tags.BLOCK and (name != "div" or self._mathml.is_open())

    def _read(self, name: str, attributes: dict[str, str]) -> None:
        if name == "math" or self._mathml.is_open():
            self._mathml.start(name, attributes)
        elif name == "script":
            self._script_type = _math_type(attributes)
        elif name == "img" and not self._attribute:
            self._attribute = attributes.get("alt", "")
        names = attributes.get("class", "")
        self._is_rendered |= self._copy != _NO_COPY or name == "math" or "katex-html" in names
        self._attribute = self._attribute or _source_attribute(attributes)
        self._mathml_markup = self._mathml_markup or attributes.get("data-mathml", "")
        self._is_display |= (
            attributes.get("display", "") in ("block", "true")
            or "mode=display" in self._script_type
            or (self.depth <= 2 and ("display" in names.lower() or "math-block" in names))
        )


def formula_at(tag: Tag, attributes: dict[str, str]) -> Formula | None:
    """A capture for the formula that starts here, if one does."""
    name = tag.name
    if tag is tags.IMG:
        starts = _is_formula_image(attributes)
    elif tag is tags.SCRIPT:
        starts = bool(_math_type(attributes))
    elif name == "math" or name == "mjx-container":
        starts = True
    elif tag.number != tags.SPAN.number and name != "div":
        starts = False
    else:
        names = attributes.get("class", "").split()
        starts = (
            bool(_source_attribute(attributes))
            or _mathjax_copy(name, attributes) != _NO_COPY
            or (not _RENDERED.isdisjoint(names) and (name == "span" or "katex" not in names))
        )
    return Formula(name, attributes) if starts else None


def _mathjax_copy(name: str, attributes: dict[str, str]) -> i64:
    """Letter case counts: "mathjax" is what sites call prose that may hold formulas."""
    if name == "script":
        return _SCRIPT if _math_type(attributes) else _NO_COPY
    names = attributes.get("class", "").split()
    if "MathJax_Preview" in names:
        return _PREVIEW
    is_inline = name == "span" and not _MATHJAX.isdisjoint(names)
    return _RENDERING if is_inline or not _MATHJAX_DISPLAYS.isdisjoint(names) else _NO_COPY


def _math_type(attributes: dict[str, str]) -> str:
    kind = attributes.get("type", "").lower()
    return kind if kind.startswith("math/") else ""


def _source_attribute(attributes: dict[str, str]) -> str:
    for key in _SOURCE_ATTRIBUTES:
        source = attributes.get(key, "").strip()
        if source not in _SWITCHES and not is_prose(source):
            return source
    return ""


def _is_formula_image(attributes: dict[str, str]) -> bool:
    alt = attributes.get("alt", "")
    if "data-latex" in attributes or "data-tex" in attributes:
        return bool(_source_attribute(attributes))
    if not alt:
        return False
    if "\\" in alt and ("{" in alt or alt.startswith(("$", "\\"))):
        return has_notation(alt) or alt.startswith(("\\(", "\\["))
    source = attributes.get("src", "")
    if "?" in source:  # the formula is the service's query
        for service in _IMAGE_SERVICES:
            if service in source:
                return not is_prose(alt)
    for name in attributes.get("class", "").split():
        if name in _IMAGE_NAMES or name.startswith(_IMAGE_PREFIXES):
            return not is_prose(alt)
    return False
