"""However a page nests its tags, each form has each selected word once."""

import re

from hypothesis import example, given, settings
from hypothesis import strategies as st
from rendering import GFM, render, selected

from streamx.options import Options
from streamx.render.blocks import blocks_of

NAMES = """p div ul ol li table tr td th caption thead blockquote pre code h2 dl dt dd figure
    figcaption b i a sup sub br hr img math mi span form button noscript"""
ATTRIBUTES = ["", " class=katex", " class=drop", " hidden", " colspan=2 rowspan=2", " src=a href=b"]
names = st.sampled_from(NAMES.split())
pieces = st.one_of(
    st.builds("<{}{}>".format, names, st.sampled_from(ATTRIBUTES)),
    names.map("</{}>".format),
    st.sampled_from(["{}", " {} ", "{}\n"]),
)


def words_in(text):
    return sorted(re.findall(r"w\d+z", text))


@settings(max_examples=150)
@given(st.lists(pieces, max_size=30))
@example(["<sup>", "{}", "<ul>"])
def test_no_word_is_lost_or_doubled(pieces):
    html = "".join(piece.format(f"w{number}z") for number, piece in enumerate(pieces))
    selection = selected(html, Options(content="html"))
    words = words_in(" ".join(span.text() for span in selection.spans))
    assert words_in(render(html, "text")) == words
    assert words_in(GFM.render(render(html, "markdown", links=True, images=True))) == words
    assert words_in(render(html, "html", links=True, images=True)) == words
    assert words_in(render(html, "original", images=True)) == words
    assert words_in(" ".join(block["text"] for block in blocks_of(selection))) == words
