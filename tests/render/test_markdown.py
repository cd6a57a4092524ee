import pytest
from rendering import markdown, read_back


def texts(root, path):
    return [each.text_content().strip() for each in root.xpath(path)]


@pytest.mark.parametrize(
    "heading",
    [
        '<h2>Tides<a class="headerlink" href="#tides">¶</a></h2>',
        '<h2><a href="#tides">#</a> Tides</h2>',
        '<h2><a href="#tides">Tides</a></h2>',
        '<h2 class="header">Tides<div><svg><title>Link</title></svg></div></h2>',
        '<h2><b>Tides</b><span class="mw-editsection">[edit]</span></h2>',
    ],
)
def test_headings_lose_their_widgets(heading):
    assert markdown(heading, links=True) == "## Tides"


def test_an_unclosed_heading_takes_only_its_first_block():
    assert markdown("<h2>Tides<div>a</div><div>b</div><div>c</div><div>d</div>").count("#") == 2


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<ul><li>a<ul><li>b<ul><li>c</ul></ul><li>d</ul>", "- a\n  - b\n    - c\n- d"),
        ("<ul><li>a</li><ul><li>b</li></ul><li>c</li></ul>", "- a\n  - b\n- c"),
        ("<ol><li><p>a</p></li><li><p>b</p><p>c</p></li></ol>", "1. a\n2. b\n\n   c"),
        ('<ol start="9"><li>a<li>b<ul><li>c</ul></ol>', "9. a\n10. b\n    - c"),
        ("<ol reversed><li>a<li>b</ol>", "2. a\n1. b"),
        ('<ol><li>a<li class="drop">b<li>c</ol>', "1. a\n3. c"),
        ("<div><li>a</li><li>b</li></div>", "- a\n- b"),
        ("<ul><li>a</ul><ul><li>b</ul>", "- a\n\n+ b"),
        ("<ul>a<li>b</li>c<li>d</ul>", "a\n\n- b\n\n  c\n- d"),
        ("<blockquote><p>a<blockquote>b</blockquote></blockquote>c", "> a\n>\n> > b\n\nc"),
        ("<ul><li>a<pre>x\n\n y</pre></ul>", "- a\n\n  ```\n  x\n\n   y\n  ```"),
        ("<hr><p>a<br>b</p><hr><hr><p>c</p><hr>", "a  \nb\n\n---\n\nc"),
        ("<dl><dt>a<dd>b</dl><figure><figcaption>c</figure>", "a\n\nb\n\nc"),
    ],
)
def test_blocks(html, expected):
    assert markdown(html) == expected


def test_a_parser_reads_the_nesting_back():
    root = read_back('<ul><li>a<ol start="3"><li>b<blockquote>c<pre>d</pre></blockquote></ol></ul>')
    assert texts(root, "ul/li/ol[@start=3]/li/blockquote/pre/code") == ["d"]


@pytest.mark.parametrize("opening", ["<ul><li>", "<blockquote>", "<dl><dd>", "<table><tr><th>"])
def test_deep_nesting_keeps_its_words_in_order_and_its_size_linear(opening):
    words = [f"w{number}" for number in range(600)]
    html = "".join(opening + word for word in words)
    assert len(markdown(html)) < 80 * len(words)
    found = " ".join(read_back(html).itertext()).split()
    assert [word for word in found if word != "-"] == words


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("a<b> b </b>c", "a **b** c"),
        ("<b>a <i>b</i> c</b>", "**a *b* c**"),
        ("<b>a</b><strong>b</strong>", "**ab**"),
        ("un<em>believ</em>able", "un*believ*able"),
        ("<b>注意：</b>内容", "**注意**：内容"),
        ("<b>Go!</b> <i>[a]</i> for 5$", "**Go!** *\\[a]* for 5$"),
        ("<del>old</del> new", "~~old~~ new"),
        ('<b style="font-weight:normal">a</b>', "a"),
        ("set <code>max_wait</code> to <kbd>&lt;n&gt;</kbd>.", "set `max_wait` to `<n>`."),
        ("a <code>`b`</code>", "a `` `b` ``"),
        ("10<sup>9</sup> m<sup>2</sup>", "10⁹ m²"),
    ],
)
def test_inline(html, expected):
    assert markdown(f"<p>{html}</p>") == expected


@pytest.mark.parametrize(
    "prose",
    [
        "snake_case, 2 * 3, a < b, R&D, C# and C:\\Users!",
        "It costs $5 or $10 [1], about ~3 more",
        "-5 degrees",
        "#1 in 2020. 3.5 stars",
    ],
)
def test_harmless_signs_are_not_escaped(prose):
    assert markdown(f"<p>{prose.replace('<', '&lt;')}</p>") == prose


@pytest.mark.parametrize(
    ("href", "target"),
    [
        ("../a b", "https://example.org/a%20b"),
        ("//example.com/x_(y)", "https://example.com/x_(y)"),
        ("?a=1&amp;copy;", "https://example.org/guide/page.html?a=1&copy;"),
        ("mailto:a@example.org", "mailto:a@example.org"),
        ("javascript:go()", None),
        (" \x01JaVa\tScript:go()", None),
        ("data:text/html,x", None),
        ("//[", None),
        ("#", None),
    ],
)
def test_link_targets(href, target):
    root = read_back(f'<p>see <a href="{href}">this [one]</a></p>', links=True)
    assert root.xpath("p/a/@href") == ([target] if target else [])
    assert texts(root, "p") == ["see this [one]"]


def test_links_are_kept_only_when_asked_for():
    html = '<p>Go!<a href="/a">here</a></p>'
    assert markdown(html) == "Go!here"
    assert markdown(html, links=True, base=None) == "Go\\![here](/a)"


def test_a_script_as_the_base_never_reaches_a_link():
    html = '<a href="x">a</a> <a href="#y">b</a>'
    assert "script" not in markdown(html, links=True, base="javascript:go()//")


def test_rich_cells_stay_in_their_row():
    root = read_back(
        """<table><caption>Ferries</caption><tr><th>Route<th>Notes
        <tr><td>North<br>isle<td><p>a|b</p><ul><li>dogs<li><code>x|y</code></ul></table>"""
    )
    assert texts(root, "p") == ["Ferries"]
    assert texts(root, ".//th") == ["Route", "Notes"]
    cells = [list(cell.itertext()) for cell in root.xpath(".//td")]
    assert cells == [["North", "isle"], ["a|b", "- dogs", "- ", "x|y"]]


def test_spans_keep_columns_aligned():
    root = read_back(
        """<table><tr><th>a<th>b<th>c<tr><td rowspan=2>d<td colspan=2>e<tr><td><td>f
        <tr><td colspan=999999999999>g</table>"""
    )
    assert [texts(row, "td") for row in root.xpath(".//tbody/tr")] == [
        ["d", "e", ""],
        ["", "", "f"],
        ["g", "", ""],
    ]


def test_a_first_row_of_data_is_not_made_a_header():
    assert markdown("<table><tr><td>a<td>1<tr><td>b<td>2</table>").startswith("|  |  |\n| --- ")


@pytest.mark.parametrize(
    "html",
    [
        '<table role="presentation"><tr><td>a<td>b<tr><td>c<td>d</table>',
        "<table><tr><td>a<tr><td>b<tr><td>c<tr><td>d</table>",
        "<table><tr><td>a<td><p>b<p>c<p>d</table>",
        "<table><tr><td>a<td><table><tr><td>b</table><tr><td>c<td>d</table>",
    ],
)
def test_layout_tables_are_flattened(html):
    assert markdown(html) == "a\n\nb\n\nc\n\nd"


def test_a_data_table_survives_inside_a_layout_table():
    html = "<table><tr><td>x<td><table><tr><th>a<th>b<tr><td>1<td>2</table></table>"
    assert markdown(html) == "x\n\n| a | b |\n| --- | --- |\n| 1 | 2 |"


def test_a_ragged_table_grows_linearly():
    html = "<table><tr>" + "<th rowspan=900 colspan=900>h" * 500 + "<tr><td>x" * 500
    assert len(markdown(html)) < 10 * len(html)
