from html import escape

import pytest
from rendering import markdown, render, text, tree

LATEX = "x^2 + \\alpha"
MATHML = "<msup><mi>x</mi><mn>2</mn></msup><mo>+</mo><mi>α</mi>"
ANNOTATED = f"""<math><semantics><mrow>{MATHML}</mrow>
    <annotation encoding="application/x-tex">{LATEX}</annotation></semantics></math>"""
KATEX = f"""<span class="katex"><span class="katex-mathml">{ANNOTATED}</span><span
    class="katex-html" aria-hidden="true"><span>x</span><span>2</span>+α</span></span>"""
SCRIPT = f'<script type="math/tex">{LATEX}</script>'
PREVIEW = '<span class="MathJax_Preview" style="display: none">x2</span>'
RENDERING = f'<span class="MathJax"><nobr>x2+α</nobr><span><math>{MATHML}</math></span></span>'
SOURCES = {
    "katex": KATEX,
    "annotation": ANNOTATED,
    "alttext": f'<math alttext="{LATEX}">{MATHML}</math>',
    "script": SCRIPT,
    "kramdown": f'<script type="math/tex">% <![CDATA[\n{LATEX} %]]></script>',
    "mathjax 2": PREVIEW + RENDERING + SCRIPT,
    "mathjax 2, spaced": f"{PREVIEW}\n{RENDERING} {SCRIPT}",
    "mathjax 4": f"""<mjx-container><mjx-math data-latex="{LATEX}"><mjx-c>x</mjx-c></mjx-math>
        </mjx-container>""",
    "mediawiki": f"""<span class="mwe-math-element"><span style="display: none"><math
        alttext="{{\\displaystyle {LATEX}}}">{MATHML}</math></span><img src="/a.svg"
        class="mwe-math-fallback-image-inline" alt="{{\\displaystyle {LATEX}}}"></span>""",
    "attribute": f'<span data-latex="{LATEX}">x2</span>',
    "attribute around katex": f'<span data-math="{LATEX}">{KATEX}</span>',
    "image by class": f'<img class="latex" src="/a.png" alt="{LATEX}">',
    "image by service": f'<img src="/latex.php?latex=x" alt="{LATEX}">',
    "image by delimiters": f'<img src="/a.png" alt="${LATEX}$">',
    "bare": f'<span class="math inline">{LATEX}</span>',
    "named and raw": f'<span class="math notranslate">\\({LATEX}\\)</span>',
    "raw dollars": f"${LATEX}$",
    "raw brackets": f"\\( {LATEX} \\)",
    "raw over elements": "\\(x^2 <span>+</span><br>\\alpha\\)",
    "shortcode": f"[latex]{LATEX}[/latex]",
    "wordpress": f"$latex {LATEX}$",
}


@pytest.mark.parametrize("name", SOURCES)
def test_a_formula_comes_out_once(name):
    html = f"<p>So {SOURCES[name]} holds.</p>"
    expected = f"So ${LATEX}$ holds."
    assert text(html) == markdown(html, images=True) == expected
    assert tree(render(html, "html")).xpath("p/span[@class='math']/text()") == [f"${LATEX}$"]


@pytest.mark.parametrize(
    "source",
    [
        f'<span class="katex-display">{KATEX}</span>',
        f"""{PREVIEW}<div class="MathJax_Display">{RENDERING}</div>
            <script type="math/tex; mode=display">{LATEX}</script>""",
        f'<math display="block" alttext="{LATEX}"></math>',
        f'<div class="math">\\[{LATEX}\\]</div>',
    ],
)
def test_displayed_formulas(source):
    assert markdown(f"<div>{source}</div>") == f"$${LATEX}$$"


def test_neighbours_stay_apart():
    assert text(f"<p>{PREVIEW}{SCRIPT} {RENDERING} {RENDERING} end").count("$ ") == 3


@pytest.mark.parametrize(
    "source",
    [
        f"<math>{MATHML}</math>",
        f"<mjx-container><svg><path></path></svg><mjx-assistive-mml><math>{MATHML}</math>",
        f'<span class="MathJax_SVG" data-mathml="{escape(f"<math>{MATHML}</math>")}"></span>',
        f'<script type="math/mml"><math>{MATHML}</math></script>',
    ],
)
def test_mathml_is_found(source):
    assert text(f"<p>{source}") == "$x^{2}+\\alpha$"


@pytest.mark.parametrize(
    ("mathml", "latex"),
    [
        ("<mfrac><mn>1</mn><msqrt><mi>π</mi><mi>n</mi></msqrt>", r"\frac{1}{\sqrt{\pi n}}"),
        ("<mroot><mi>x</mi><mn>3</mn></mroot>", r"\sqrt[3]{x}"),
        ("<munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover>", r"\sum_{i}^{n}"),
        ("<mi>sin</mi><mo>&#x2061;</mo><mover><mi>x</mi><mo>^</mo></mover>", r"\sin\hat{x}"),
        ("<mfenced open='{' close='}'><mi>a</mi><mi>b</mi></mfenced>", r"\{a,b\}"),
        ("<mn>5</mn><mtext>% of $</mtext>", r"5\text{\% of \$}"),
        ("<mi mathvariant='double-struck'>R</mi>", r"\mathbb{R}"),
        ("<mmultiscripts><mi>C</mi><mprescripts/><none/><mn>14</mn></mmultiscripts>", "{}^{14}C"),
        (
            "<mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr><mtr><mtd><mn>3</mn>",
            r"\begin{matrix} 1 & 2 \\ 3 \end{matrix}",
        ),
        ("<mrow>" * 500 + "<mi>x</mi>", "x"),
    ],
    ids=lambda value: value[:20],
)
def test_mathml_becomes_latex(mathml, latex):
    assert text(f"<math>{mathml}</math>") == f"${latex}$"


@pytest.mark.parametrize(
    "opening",
    [
        *('div class="math"', 'span class="tex"', 'span class="latex"', 'div class="katex"'),
        *('span class="mathjax"', 'div class="MathJax"', 'span class="katex"', "math"),
        *('div data-math="true"', 'div data-formula="x+1"', 'section data-tex="a^b"'),
    ],
)
def test_prose_stays_prose(opening):
    prose = "Our lessons are on Tuesdays and Fridays, in the small hall."
    assert text(f"<{opening}>{prose}") == prose


def test_a_photograph_is_no_formula():
    assert text('<p>See <img class="latex" src="/a.jpg" alt="latex gloves">it</p>') == "See it"


@pytest.mark.parametrize("rest", ["<p>Next part", "Next part", "<span>Next</span> part"])
def test_an_unclosed_formula_does_not_swallow_the_page(rest):
    output = text(f"<div><math><mi>x</mi> {rest}</div><p>End")
    assert output.split() == ["$x$", "Next", "part", "End"]


@pytest.mark.parametrize(
    "latex", [r"$a_{n+1} = \frac{b_{n}}{2}$", r"$$a * b$$", r"$\mathbf{x}_i$", r"$x^*$"]
)
def test_raw_latex_is_not_escaped(latex):
    assert markdown(f"<p>{latex}</p>") == latex


def test_code_and_prices_hold_no_formulas():
    html = r"<p>Match <code>\(a_b\)</code> for $5, or $10.</p><pre>\[x^2\]</pre>"
    assert text(html) == "Match \\(a_b\\) for $5, or $10.\n\n\\[x^2\\]"
    assert "math" not in render(html, "html")


@pytest.mark.parametrize("prose", ["From $, $$, or $$$.", "Rated $$ or $$ at most", "$HOME/$USER"])
def test_other_dollars_are_no_formula(prose):
    assert render(prose, "html") == f"<p>{prose}</p>"
