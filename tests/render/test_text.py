import pytest
from rendering import selected, text

from streamx.options import Options
from streamx.render.body import render_body
from streamx.render.words import count_words, reading_minutes
from streamx.selection.spans import spans_between


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("a<div>b</div>c<br>d", "a\n\nb\n\nc\nd"),
        ("<ul><li>a<ol start=4><li>b<li><p>c</ol><li>d</ul>e", "- a\n  4. b\n  5. c\n- d\n\ne"),
        ("<table><tr><th>a<th>b<th>c<tr><td>1<td><td>x<br>y</table>", "a | b | c\n1 | | x y"),
        ("<p>a</p><pre>  b\n\n\tc\n</pre>", "a\n\n  b\n\n\tc"),
        ("<ruby>海<rp>(</rp><rt>うみ</rt><rp>)</rp></ruby>の色", "海の色"),
        ("", ""),
    ],
)
def test_layout(html, expected):
    assert text(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("10<sup>9</sup>", "10⁹"),
        ("10<sup>−<b>3</b></sup>", "10⁻³"),
        ("10<sup>1.5</sup>", "10^(1.5)"),
        ("2<sup>2<sup>n</sup></sup>", "2^(2^n)"),
        ("2<sup>2<sup>3</sup></sup>", "2^(2³)"),
        ("(a+b)<sup>n</sup>", "(a+b)^n"),
        ("101<sub>2</sub>", "101₂"),
        ("<sup>3</sup>40 men", "³40 men"),
        ("in 1999<sup><a href='#n'>4</a></sup>.", "in 1999⁴."),
        ("H<sub>2</sub>O", "H2O"),
        ("4<sup>th</sup> Acme<sup>TM</sup> fact<sup>[2]</sup>", "4th AcmeTM fact[2]"),
    ],
)
def test_a_script_never_changes_a_number(html, expected):
    assert text(f"<p>{html}</p>") == expected


@pytest.mark.parametrize("content", ["text", "markdown"])
@pytest.mark.parametrize(
    ("html", "expected"),
    [("one[1]. two", "one. two"), ("one[1]two", "one two"), ("one[1] two", "one two")],
)
def test_a_hole_in_a_sentence_neither_glues_nor_parts(content, html, expected):
    options = Options(content=content)
    outline = selected(html, options).outline
    spans = spans_between(outline, [(0, 3), (6, len(html))])
    assert render_body(outline, spans, options, None) == expected


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("", 0),
        ("- It's a well-known fact | 42", 5),
        ("один\xa0два", 2),
        ("हिन्दी भाषा", 2),
        ("한국어 단어", 2),
        ("今天天气很好", 4),
        ("ภาษาไทยง่าย", 3),
    ],
)
def test_words_are_counted_in_any_script(words, count):
    assert count_words(words) == count


def test_reading_time_rounds_up():
    assert [reading_minutes(words) for words in (0, 1, 238, 239)] == [0, 1, 1, 2]
