import pytest
from hypothesis import given
from pages import blocks_of, outline_of, tag_soup


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p> a \n b\t&nbsp;c </p>", ["a b c"]),
        ("<p>un<b>break</b>able <i>and</i> <i>apart</i></p>", ["unbreakable and apart"]),
        ("<p><span>Hel</span><span>lo</span></p>", ["Hello"]),
        ("<p><span>Price</span><span>12</span><span>Sold</span></p>", ["Price 12 Sold"]),
        ("<p><a href=a>one</a><a href=b>two</a></p>", ["one two"]),
        ("<p><code><b>get</b><i>Name</i></code></p>", ["getName"]),
        ("<p>hy&shy;phen\u200bated<wbr>ly said</p>", ["hyphenatedly said"]),
        ("a<div>b</div>c<p>d</p>e", ["a", "b", "c", "d", "e"]),
        ("a<br>b<br> <br>c", ["a\nb", "c"]),
        ("<p>Press<button>Save</button>now</p>", ["Press Save now"]),
        ("<p>a<script>x</script>b<style>y</style><svg><text>z</text></svg>c</p>", ["abc"]),
        ("<p>See <span class=sr-only>(new tab)</span>this</p>", ["See this"]),
        ("<p><ruby>港<rp>(</rp><rt>みなと</rt><rp>)</rp></ruby>へ</p>", ["港へ"]),
        ("<h2>Tides <a href='#tides'>#</a></h2>", ["Tides"]),
        ("<h2><a href=c>C#</a></h2>", ["C#"]),
        ("<pre>\n  a\n\n\tb  \n</pre>", ["  a\n\n\tb"]),
        ("<p>a\x07b</p><pre>c\x1b[1m\x9bd</pre>", ["a b", "c[1md"]),
        ("<pre><div>a</div><div></div><div>  b</div></pre>", ["a\n\n  b"]),
        ("<pre><span class=lineno>1</span>a<br><span class=lineno>2</span>b</pre>", ["a\nb"]),
        ("<template><p>a</p></template><template shadowrootmode=open>b</template>", ["b"]),
    ],
)
def test_text_is_what_a_reader_sees(html, expected):
    assert blocks_of(html) == expected


def test_a_block_knows_the_innermost_element_around_all_of_it():
    whole, part = outline_of("<p><a><b>all</b></a></p><p><b>some</b> of it</p>").blocks
    assert (whole.holder.tag.name, part.holder.tag.name) == ("b", "p")


@given(tag_soup)
def test_any_markup_gives_a_consistent_outline(html):
    outline = outline_of(html.encode(errors="replace"), keeps_markup=True)
    for index, element in enumerate(outline.elements):
        parent = outline.parent_of(element)
        assert element.index == index
        assert parent.start <= element.start <= element.end <= parent.end + 1
        assert element.end_index <= parent.end_index
        assert element.link_chars <= element.chars <= parent.chars
    assert all(block.text.strip() for block in outline.blocks)
    assert sum(block.chars for block in outline.blocks) == outline.body.chars
