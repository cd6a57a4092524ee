"""Whatever a page says, a parser must read back those characters and no markup but ours."""

from html import escape

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from rendering import read_back, render, text, tree

MANY = settings(max_examples=200)
SIGNS = [*"*_`~[]()<>!#&|\\-+=:.;\"'{}^ ", " ", "a", "b", "1", "é", "。", "€", "字", "\u0301"]
PHRASES = [
    *("**", "__", "~~", "```", "---", "1. ", "- ", "# ", "> ", "](x)", "[a]: b", "&amp;", "&#35;"),
    *("<b>", "</p>", "<!--", "<img src=x onerror=y>", "<http://a.b>", "<a@b.c>", "|-|", "![a]"),
]
prose = st.lists(st.sampled_from(SIGNS + PHRASES), min_size=1, max_size=6).map("".join)
STYLES = {"b": "strong", "i": "em", "del": "s", "code": "code", "a": "a", "span": ""}
PLACES = {
    "<p>{}</p>": {"p"},
    "<h2>{}</h2>": {"h2"},
    "<ul><li>{}</li></ul>": {"ul", "li"},
    "<blockquote>{}</blockquote>": {"blockquote", "p"},
    "<table><tr><th>h<th>h<tr><td>c<td>{}</table>": {"table", "thead", "tbody", "tr", "th", "td"},
}
places = st.sampled_from([*PLACES])
latex = st.one_of(
    prose.map(lambda source: f'<script type="math/tex">{source.replace("<!--", "<!")}</script>'),
    prose.map(lambda source: escape(f" $\\x{source}$ ")),
    prose.map(lambda source: escape(f"\\({source}\\)")),
)


def in_styles(names, words):
    opening = "".join(f'<{name} href="/x">' for name in names)
    return opening + words + "".join(f"</{name}>" for name in reversed(names))


def styled(words):
    names = st.lists(st.sampled_from([*STYLES]), max_size=3, unique=True)
    return st.lists(st.builds(in_styles, names, words), min_size=1, max_size=5).map("".join)


def letters(root):
    return "".join(root.text_content().split())


def tags_in(root):
    return {each.tag for each in root.iterdescendants()}


def styles_by_letter(root):
    found = []
    for words in root.xpath(".//text()"):
        holder = words.getparent().getparent() if words.is_tail else words.getparent()
        around = {each.tag.replace("del", "s") for each in (holder, *holder.iterancestors())}
        found += [around & set(STYLES.values())] * len("".join(words.split()))
    return found


@MANY
@given(places, styled(prose.map(escape) | st.just("<br>x")))
@example("<p>{}</p>", "a | b<br>-|-")
@example("<p>{}</p>", "<i>a</i><b>b [c]</b><i>(d)</i>")
@example("<p>{}</p>", '<b>a!</b><i><a href="/x">b</a></i>c')
@example("<p>{}</p>", '<a href="/x"><code>]: x</code></a>')
def test_prose(place, content):
    html = place.format(content)
    assume("$" not in text(html))  # backslashes can make a formula
    from_html = tree(render(html, "html", links=True))
    from_markdown = read_back(html, links=True)
    assert letters(from_markdown) == letters(from_html)
    assert tags_in(from_markdown) <= {*PLACES[place], *STYLES.values(), "br", "pre", "p"}
    pairs = zip(styles_by_letter(from_markdown), styles_by_letter(from_html), strict=True)
    assert all(read <= meant for read, meant in pairs)
    if place == "<p>{}</p>":
        assert letters(from_html) == "".join(text(html).split())


@MANY
@given(places, st.lists(latex | prose.map(escape) | st.just("$"), min_size=1, max_size=4))
@example("<p>{}</p>", ["$a*b*c$ ", "${x}_i$ $y_{j}$ ", "$[a](b) &lt;img src=x>$"])
def test_formulas(place, pieces):
    assert tags_in(read_back(place.format("".join(pieces)))) <= PLACES[place]


@MANY
@given(styled(latex | prose.map(escape)))
def test_formulas_among_styles(content):
    html = f"<p>{content}</p>"
    meant = {tag.replace("del", "s") for tag in tags_in(tree(render(html, "html", links=True)))}
    assert tags_in(read_back(html, links=True)) <= meant
