import pytest
from rendering import render, selected

from streamx.options import Options
from streamx.render.blocks import blocks_of


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<div id="a" onclick="go()"><font>a &lt;b&gt;</font></div>', "<p>a &lt;b&gt;</p>"),
        ("<h3><b>a<i> b</i></b><br>c</h3>", "<h3><strong>a <em>b</em></strong><br>c</h3>"),
        ("<p>10<sup>9</sup> <tt>x</tt></p>", "<p>10<sup>9</sup> <code>x</code></p>"),
        (
            '<a href="/a?b&amp;c=&quot;" target="x">a</a> <a href="javascript:go()">b</a>',
            '<p><a href="https://example.org/a?b&amp;c=%22">a</a> b</p>',
        ),
        (
            '<ol start="3"><li><p>a</p><menu><li>b</menu></ol>',
            '<ol start="3"><li>a<ul><li>b</li></ul></li></ol>',
        ),
        ("<dl><div><dt>a<dd>b</div></dl>", "<dl><dt>a</dt><dd>b</dd></dl>"),
        (
            "<table><caption>c</caption><tr><th colspan=2>a<tr><td><td>b<tr><td></table>",
            '<table><caption>c</caption><tr><th colspan="2">a</th></tr>'
            "<tr><td></td><td>b</td></tr></table>",
        ),
        (
            """<figure><img src="/a" alt='"><b>'><figcaption>c</figcaption></figure>""",
            '<figure><p><img src="https://example.org/a" alt="&quot;&gt;&lt;b&gt;"></p>'
            "<figcaption>c</figcaption></figure>",
        ),
        ("<script>go()</script>", ""),
    ],
)
def test_html_is_standardised(html, expected):
    assert render(html, "html", links=True, images=True).replace("\n", "") == expected


def test_blocks_have_their_kind_heading_path_and_score():
    selection = selected(
        """<h1>A</h1><p>b</p><h2>C</h2><ul><li>d</ul><h3>E</h3><pre> f</pre><h2>G</h2>
        <blockquote>h</blockquote><p>$$i$$</p><table><tr><th>j<th>k</table>""",
        Options(include=["blocks"]),
    )
    assert {block["score"] for block in blocks_of(selection)} == {None}
    selection.scores = [index / 10 for index in range(11)]
    assert [tuple(block.values()) for block in blocks_of(selection)] == [
        ("heading", 1, [], 0.0, "A"),
        ("paragraph", None, ["A"], 0.1, "b"),
        ("heading", 2, ["A"], 0.2, "C"),
        ("list_item", None, ["A", "C"], 0.3, "d"),
        ("heading", 3, ["A", "C"], 0.4, "E"),
        ("code", None, ["A", "C", "E"], 0.5, " f"),
        ("heading", 2, ["A"], 0.6, "G"),
        ("quote", None, ["A", "G"], 0.7, "h"),
        ("formula", None, ["A", "G"], 0.8, "$$i$$"),
        ("table_row", None, ["A", "G"], 0.95, "j | k"),
    ]


def test_a_headline_that_was_left_out_still_heads_the_path():
    selection = selected('<h1 class="drop">A</h1><h2>B</h2><p>c</p>', Options(include=["blocks"]))
    assert [block["headings"] for block in blocks_of(selection)] == [["A"], ["A", "B"]]
