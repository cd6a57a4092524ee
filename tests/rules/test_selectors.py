import pytest
from cssselect import HTMLTranslator
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from rule_pages import PARAGRAPHS, story
from rule_strategies import pages, selectors

import streamx
from streamx.api import as_page
from streamx.options import Options
from streamx.rules.recording import Recording
from streamx.scan.scanner import scan


def recorded(html):
    recording = Recording()
    recording.outline = scan(as_page(html, None), Options(), listener=recording).outline
    return recording


@given(pages, st.lists(selectors, min_size=4, max_size=4))
def test_matching_agrees_with_lxml_and_cssselect(html, several):
    root = etree.HTML(html)
    order = {element: index for index, element in enumerate(root.iter(etree.Element))}
    recording = recorded(html)
    for css in several:
        expected = [order[each] for each in root.xpath(HTMLTranslator().css_to_xpath(css))]
        assert [node.index for node in recording.select(css)] == expected, css


def test_a_scoped_selector_matches_wholly_inside_its_element():
    [outer] = recorded("<div class=a><div id=x><p>1</p><div class=a><p>2</div></div>").select("#x")
    assert [each.text for each in outer.select(".a p")] == ["2"]
    assert [each.text for each in outer.select("> p")] == ["1"]
    assert [each.text for each in outer.select(":scope > div > p, :scope > p")] == ["1", "2"]


def test_void_elements_have_no_children_as_in_a_browser():
    recording = recorded("<picture><source srcset=a><source srcset=b><img src=c></picture>")
    assert len(recording.select("picture > img:nth-child(3)")) == 1


@pytest.mark.parametrize(
    ("css", "cause"),
    [
        ("li:last-child", "look ahead"),
        ("div:has(p)", "look ahead"),
        ("p:nth-last-of-type(2)", "look ahead"),
        ("p:not(:empty)", "look ahead"),
        ("p:contains('x')", "look ahead"),
        ("p::before", "pseudo-element"),
        ("p:frist-child", "did you mean :first-child"),
        ("p:nth-child(x)", "takes a number"),
        ("p:not(.a, .b)", ":not(a):not(b)"),
        ("svg|a", "namespaces"),
        ("div >", "not valid"),
        ("[a]\\1b(", "not valid"),
        ("", "not valid"),
        (":is(" * 2000, "nests too deeply"),
        ("a " * 3000, "more than 2000 parts"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_selector_is_refused_with_its_cause(css, cause):
    with pytest.raises(streamx.UsageError) as caught:
        streamx.extract("<p>x", select=css)
    assert cause in str(caught.value)
    assert len(str(caught.value)) < 300
    assert str(caught.value).isprintable()


def test_select_gives_the_content_and_leaves_the_metadata():
    article = streamx.extract(story(), select=".story-body > p:nth-child(odd)")
    assert article.text == f"{PARAGRAPHS[0]}\n\n{PARAGRAPHS[2]}"
    assert article.strategy == "select"
    assert article.language == "en"


@pytest.mark.parametrize(
    ("html", "css", "text"),
    [
        ("<nav><p>Menu</p></nav><p>Body", "nav", "Menu"),
        ("<div hidden><p>Secret</p></div><p>Body", "[hidden] p", "Secret"),
        ("<p>Costs <span class=sr-only>12 euros</span> today", "span", "12 euros"),
        ("<title>Tab</title><p>Body", "title, p", "Tab\n\nBody"),
        ("<textarea>Draft</textarea><p>Body", "textarea", "Draft"),
        ("<p>One</p></body></html><p>Two", "html", "One\n\nTwo"),
        ("<div>a<div>b</div></div>", "div", "a\n\nb"),
        ("<p>Body", "table", ""),
    ],
)
def test_what_is_selected_comes_out_once_wherever_it_is(html, css, text):
    assert streamx.extract(html, select=css).text == text


def test_remove_applies_to_any_strategy_and_to_select():
    html = story(inside="<p>Kept <i>unwanted </i>words stay together in this sentence.</p>")
    for options in ({}, {"strategy": "cetd"}, {"select": "article"}):
        text = streamx.extract(html, remove="i, p:nth-of-type(3)", **options).text
        assert PARAGRAPHS[0] in text
        assert PARAGRAPHS[1] not in text
        assert "Kept words stay" in text


@pytest.mark.parametrize("css", ["body", "html"])
def test_the_whole_page_can_be_removed(css):
    assert streamx.extract("Loose <p>text", remove=css, select="body").text == ""


def test_selectors_see_the_tree_of_the_parser_in_use():
    html = "<table><tr><td>Cell</table>"
    assert streamx.extract(html, select="table > tr").text == "Cell"
    assert streamx.extract(html, select="table > tbody > tr", parser="html5lib").text == "Cell"


def test_more_steps_than_fit_a_machine_word():
    css = ", ".join(f"div.c{n} > p" for n in range(100))
    assert streamx.extract("<div class=c99><p>a</div><p>b", select=css).text == "a"
