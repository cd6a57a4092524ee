import re
from html import escape

import html5lib
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rendering import render


def original(html, **keywords):
    return render(f"<main>{html}<p>End</p></main>", "original", **keywords).rpartition("<p>")[0]


@pytest.mark.parametrize(
    "html",
    [
        '<p class="lead" data-n="1" style="color: red">A <b>b</b> &amp; <a href="/c">c</a></p>\n',
        '<div id="a"><x-note lang="fr">One<br>\ntwo</x-note></div>\n',
        '<pre class="code"><span class="k">if</span> a:\n    <span>b</span></pre>\n',
        "<pre><div>a</div><div>b</div></pre>\n",
        '<table><tr><td colspan="2">a</td>\n<td></td>\n</tr>\n</table>\n',
        '<p title="JavaScript: a history">10<sup>9</sup></p>\n',
    ],
)
def test_elements_and_attributes_are_as_the_page_had_them(html):
    assert original(html) == html


def test_text_that_looks_like_markup_stays_text():
    assert original("<xmp><script>go()</script></xmp>") == (
        "<pre>&lt;script&gt;go()&lt;/script&gt;</pre>\n"
    )


def test_a_form_around_the_content_goes_without_gluing_it():
    assert original("a<form>b</form>c").split() == ["a", "b", "c"]


SCRIPTED = [
    "<script>go()</script>",
    '<p onclick="go()" ONMOUSEOVER=go() x-init="go()" @click="go()">a</p>',
    '<a href="javascript:go()">a</a><a href=" JaVa&#9;scr&#105;pt&colon;go()">b</a>',
    '<a href="&#1;vbscript:go()">a</a><a href="data:text/html,go()">b</a>',
    '<img src="a.png" onerror="go()" srcset="b.png 1x, javascript:go() 2x">',
    '<iframe srcdoc="<script>go()</script>" src="javascript:go()"><script>go()</script></iframe>',
    '<object data="data:image/svg+xml,go()"><param name="a" value="javascript:go()"></object>',
    '<embed src="DATA:text/html;go()">',
    '<form action="javascript:go()"><button formaction="javascript:go()">a</button></form>',
    '<p style="background: url(javascript:go())">a</p><p style="top: expression(go())">b</p>',
    '<p style="background: url(\\6a avascript:go())">a</p><style>@import "go()"</style>',
    '<svg onload="go()"><script>go()</script><a xlink:href="javascript:go()">a</a></svg>',
    '<math><mi href="javascript:go()">x</mi></math>',
    '<meta http-equiv="refresh" content="0;javascript:go()"><base href="javascript:go()//">',
    '<noscript><img src="a.png" onerror="go()"></noscript>',
    "<template><script>go()</script></template>",
    '<p a"onclick="go()">a</p><x"onclick="go()">b</x>',
]


@pytest.mark.parametrize("html", SCRIPTED)
@pytest.mark.parametrize("dirty", [False, True])
def test_scripts_never_come_out(html, dirty):
    assert "go(" not in original(f"<p>Start</p>{html}", dirty=dirty, images=True)


PIECES = [
    *(f"<{name}" for name in "p a img svg math noscript xmp iframe select table form".split()),  # noqa: SIM905
    *("</p>", "</noscript>", "</svg>", ">", ">", '"', "'", " ", "a", "<!--", "-->", ' title="'),
    *(" onload=go()", ' href="javascript:go()"', escape("<script>"), "<script>", "</script>"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_a_browsers_parser_finds_no_script(html):
    output = render(f"<p>a</p>{html}", "original", dirty=True)
    for element in html5lib.parse(output, namespaceHTMLElements=False).iter():
        assert not re.search("script|style|svg|math", element.tag)
        for name, value in element.attrib.items():
            assert not name.startswith("on")
            assert "javascript:" not in value
