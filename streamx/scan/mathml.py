"""Presentation MathML to LaTeX. Each element folds into its parent as it closes."""

from collections.abc import Mapping
from typing import Final, final

from streamx.scan.events import Target

# Below this, elements add their content to an ancestor, so that folding stays linear.
_MAX_DEPTH: Final = 64
_TOKENS: Final = frozenset(["mi", "mn", "mo", "ms", "mtext", "ci", "cn", "csymbol"])
_UNSHOWN: Final = frozenset(["annotation", "annotation-xml", "mphantom"])

_NAMED: Final = """αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta
    ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega
    ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega ∑sum ∏prod ∫int ∬iint ∮oint
    ∞infty ∂partial ∇nabla ±pm ∓mp ×times ÷div ⋅cdot ·cdot ∘circ ∗ast ≤leq ≥geq ≠neq ≈approx
    ≡equiv ∼sim ~sim ≃simeq ≅cong ∝propto ≪ll ≫gg ∈in ∉notin ⊂subset ⊆subseteq ⊃supset ⊇supseteq
    ∪cup ∩cap ∅emptyset ∀forall ∃exists ¬neg ∧wedge ∨vee ⊕oplus ⊗otimes ⊥perp →to ←leftarrow
    ↔leftrightarrow ⇒Rightarrow ⇔Leftrightarrow ↦mapsto …ldots ⋯cdots ⋮vdots ⋱ddots ⟨langle
    ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ′prime ℏhbar ℓell ∣mid \\backslash"""
_RESERVED: Final = {ord(sign): "\\" + sign for sign in "{}$%#&_"}
_SYMBOLS: Final = {
    **_RESERVED,
    **{ord(entry[0]): f"\\{entry[1:]} " for entry in _NAMED.split()},
    **dict.fromkeys(range(0x2061, 0x2065), ""),  # invisible operators
    ord("−"): "-",
}
_OPERATORS: Final = """sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan log ln exp lim
    max min sup inf det dim gcd arg deg""".split()  # noqa: SIM905
_WITH_LIMITS: Final = ("\\sum", "\\prod", "\\int", "\\lim", "\\max", "\\min", "\\sup", "\\inf")
_ACCENTS: Final = {
    **dict.fromkeys("^ˆ\u0302", "hat"),
    **dict.fromkeys("¯‾―\u0304", "overline"),
    **dict.fromkeys(["\\to", "\u20d7"], "vec"),
    **dict.fromkeys(["\\sim", "˜"], "tilde"),
    "˙": "dot",
    "¨": "ddot",
    "⏞": "overbrace",
}
_FONTS: Final = {
    "bold": "mathbf",
    "double-struck": "mathbb",
    "script": "mathcal",
    "fraktur": "mathfrak",
}
# Each takes as many arguments as it names. They come grouped, but for the base of a script.
_LAYOUTS: Final = {
    "mfrac": (2, "\\frac{{{0}}}{{{1}}}"),
    "mroot": (2, "\\sqrt[{1}]{{{0}}}"),
    "msup": (2, "{base}^{{{1}}}"),
    "msub": (2, "{base}_{{{1}}}"),
    "msubsup": (3, "{base}_{{{1}}}^{{{2}}}"),
    "munderover": (3, "{base}_{{{1}}}^{{{2}}}"),
    "munder": (2, "\\underset{{{1}}}{{{0}}}"),
    "mover": (2, "\\overset{{{1}}}{{{0}}}"),
}


@final
class _Open:
    def __init__(self, name: str, attributes: Mapping[str, str]) -> None:
        self.name: Final = name
        self.attributes: Final = attributes
        self.parts: Final[list[str]] = []


@final
class MathML(Target):
    """A parser target for the events of one `math` element."""

    def __init__(self) -> None:
        self.annotation = ""  # the author's own LaTeX, where the element carries it
        self._open: Final = [_Open("", {})]
        self._too_deep = 0

    def is_open(self) -> bool:
        return len(self._open) > 1

    def expects_text(self) -> bool:
        return self._too_deep > 0 or any(
            each.name in _TOKENS or each.name in _UNSHOWN for each in self._open
        )

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > _MAX_DEPTH:
            self._too_deep += 1
        else:
            self._open.append(_Open(name, attributes))

    def data(self, text: str) -> None:
        if self.expects_text():
            self._open[-1].parts.append(text)

    def end(self) -> None:
        if self._too_deep:
            self._too_deep -= 1
            return
        element = self._open.pop()
        if element.name not in _UNSHOWN:
            self._open[-1].parts.append(_fold(element))
        elif "tex" in element.attributes.get("encoding", "").lower().replace("text/", ""):
            self.annotation = "".join(element.parts)

    def close(self) -> None:
        while self.is_open():
            self.end()

    def latex(self) -> str:
        self.close()
        return _join(self._open[0].parts)


def _fold(element: _Open) -> str:
    name = element.name
    parts = element.parts
    if name in _TOKENS:
        return _token(element, " ".join("".join(parts).split()))
    if name in _LAYOUTS and len(parts) == _LAYOUTS[name][0]:
        return _layout(element)
    if name == "msqrt":
        return f"\\sqrt{{{_join(parts)}}}"
    if name == "mfenced":
        opening = element.attributes.get("open", "(").translate(_SYMBOLS)
        closing = element.attributes.get("close", ")").translate(_SYMBOLS)
        return opening + element.attributes.get("separators", ",")[:1].join(parts) + closing
    if name == "mtable":
        return "\\begin{matrix} " + " \\\\ ".join(parts) + " \\end{matrix}"
    if name == "mtr" or name == "mlabeledtr":
        return " & ".join(parts)
    if name == "mmultiscripts" and parts:
        before = parts.index("\0") if "\0" in parts else len(parts)
        prescripts = "{}" + _scripts(parts[before + 1 :]) if before < len(parts) else ""
        return prescripts + _base(parts[0]) + _scripts(parts[1:before])
    if name == "mprescripts":
        return "\0"
    return "\\," if name == "mspace" else _join(parts)


def _token(element: _Open, text: str) -> str:
    if text in _OPERATORS:
        return "\\" + text
    if element.name == "mtext" or element.name == "ms" or " " in text:
        words = "".join(element.parts).translate(_RESERVED)
        return f"\\text{{{words}}}" if text else "\\,"
    symbols = text.translate(_SYMBOLS).strip()
    font = _FONTS.get(element.attributes.get("mathvariant", ""))
    if font is None and len(text) > 1 and text.isalpha():
        font = "mathrm"
    return symbols if font is None else f"\\{font}{{{symbols}}}"


def _layout(element: _Open) -> str:
    name = element.name
    parts = element.parts
    if name == "mover" and parts[1] in _ACCENTS:
        return f"\\{_ACCENTS[parts[1]]}{{{parts[0]}}}"
    if name == "munder" and parts[0] in _WITH_LIMITS:
        name = "msub"
    if name == "mfrac" and element.attributes.get("linethickness") in ("0", "0px", "0pt", "0em"):
        return f"{{{parts[0]} \\atop {parts[1]}}}"
    return _LAYOUTS[name][1].format(*parts, base=_base(parts[0]))


def _base(latex: str) -> str:
    is_atom = len(latex) == 1 or latex.isdigit() or (latex[:1] == "\\" and latex[1:].isalpha())
    return latex if is_atom else f"{{{latex}}}"


def _scripts(parts: list[str]) -> str:
    """Subscripts and superscripts take turns."""
    return "".join(f"{'_^'[at % 2]}{{{part}}}" for at, part in enumerate(parts) if part)


def _join(parts: list[str]) -> str:
    """A command's name must not run into a letter after it."""
    joined: list[str] = []
    for part in parts:
        if joined and part[:1].isalpha() and joined[-1][-1].isalpha() and "\\" in joined[-1]:
            joined.append(" ")
        if part and part != "\0":
            joined.append(part)
    return "".join(joined)
