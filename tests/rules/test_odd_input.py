"""Whatever a selector, rule file or page holds, the result is a record or a one-line refusal."""

from contextlib import contextmanager
from functools import reduce

import orjson
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from rule_pages import PARAGRAPHS, URL
from rule_strategies import pages, selectors

import streamx
from streamx.api import as_page
from streamx.options import Options
from streamx.rules.analysis import Analysis, as_yaml
from streamx.rules.examination import View
from streamx.rules.parsing import parse_rules
from streamx.rules.schema_org import as_json_ld

CSS_BITS = [
    *"()[]:,>+~*|\\\"'#. \n\0é\ud800",
    *("::", ":not(", ":is(", ":scope", ":has(", "/*", "*/", "\\d800 ", "\\110000 ", "\\0 ", "\\a "),
    *(":nth-child(", "9" * 5000, "1e9", " i]", "|=", "n-", ":lang(en)", ":root(", ":\\a x"),
]
YAML_BITS = [
    *"-:[]{}#&*!|>'\"%@?, \n\t\0\x85\x1b",
    *("\n---\n", "&a ", "*a", "<<: ", "!!binary ", "!!int ", "!x ", "null", "1e999", "9" * 30),
    *('"\\ud800"', '"\\U99999999"', '"\\e"', "%YAML 1.1\n", "!<%ff> ", "2020-13-45", "\n  ", "//["),
]
HTML_BITS = [
    *("<p>", "</p>", "<div class=a>", "</div>", "<span hidden>", "<b class=sr-only>", "</b>"),
    *("<svg><title>", "</svg>", "<math><mi>x", "</math>", "<pre> a\n", "<table><tr><td>", "<li>"),
    *("</body></html>", "<body class=a>", "<html>", "<template>", "<textarea>", "</textarea>"),
    *("<sup>2</sup>", " ", "$x$", "<noscript>", "<iframe></iframe>", "<img src=a id=a>", "<h1>"),
    *('<div class="1 -- \\ \x1b é:[">', "<a:b id=' '>", "<x\\y>", "<a href=/a>", "<wbr>", "<br>"),
    *(PARAGRAPHS[0], f"<p>{PARAGRAPHS[1]}</p>", "<time datetime=2024-02-30>", "<span class=katex>"),
    '<script type=application/ld+json>{"headline": [1, null, {"name": {}}], "a": "<\\/"}</script>',
]


def damaged(texts, bits):
    def edit(text, change):
        place, cut, bit = change
        place = place * len(text) // 100
        return text[:place] + bit + text[place + cut :]

    changes = st.tuples(st.integers(0, 100), st.integers(0, 3), st.sampled_from(["", *bits]))
    return st.builds(
        lambda text, edits: reduce(edit, edits, text), texts, st.lists(changes, max_size=4)
    )


odd_pages = damaged(pages, HTML_BITS) | st.lists(st.sampled_from(HTML_BITS), min_size=4).map(
    "".join
)
broad = st.sampled_from(
    ["*", "div", "p", "span", "b", ".a", "html", "body", "head", "script", "body *"]
)
field_keys = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(["select", "content", "removes"], broad),
        **dict.fromkeys(["first", "list"], st.booleans()),
        "attribute": st.sampled_from(["class", "id"]),
        "jsonld": st.sampled_from(["headline", "a"]),
        "split": st.sampled_from([" ", "e"]),
        "adds": st.just("more"),
    },
)
field_names = st.sampled_from(["document", "name", "author", "datePublished", "image", "keywords"])
rules = st.fixed_dictionaries(
    {
        "extract": st.builds(
            dict.__or__,
            st.fixed_dictionaries({}, optional={"$select": broad}),
            st.dictionaries(field_names, broad | field_keys, min_size=1, max_size=3),
        )
    },
    optional={"urls": st.just(URL), "meta": st.just({"n": [1.5]}), "$name_required": st.booleans()},
).map(yaml.safe_dump)


@contextmanager
def refusing_in_one_line():
    try:
        yield
    except streamx.UsageError as error:
        message = str(error)
        assert message.isprintable()
        assert len(message) < 400


@given(damaged(selectors, CSS_BITS), odd_pages)
def test_any_selector(css, html):
    with refusing_in_one_line():
        assert streamx.extract(html, select=css).strategy == "select"
        assert streamx.extract(html, select="html", remove=f"html, {css}").text == ""


@pytest.fixture(scope="module")
def rule_file(tmp_path_factory):
    return tmp_path_factory.mktemp("odd") / "rule.yaml"


@given(
    text=rules | damaged(rules, YAML_BITS),
    html=odd_pages,
    content=st.sampled_from(["text", "markdown", "html", "original"]),
)
def test_any_rule(rule_file, text, html, content):
    rule_file.write_text(text, encoding="utf-8")
    with refusing_in_one_line():
        extractor = streamx.extractor.Extractor(Options(rule=rule_file, content=content))
        try:
            articles = extractor.extract_all(as_page(html, URL))
        except streamx.Filtered:
            assert "$name_required" in text
        else:
            assert orjson.dumps([(each.to_dict(), as_json_ld(each, "Thing")) for each in articles])


@given(st.lists(odd_pages, min_size=1, max_size=2))
def test_analyze_writes_a_rule_that_loads_and_examine_a_path_that_matches(several):
    analysis = Analysis(Options())
    for html in several:
        analysis.add(as_page(html, URL))
    assert parse_rules(as_yaml(analysis.rule([])).encode(), "rule.yaml")
    view = View("html", "", Options())
    assert view.markup(as_page(several[0], URL), scrubs=False) or "<p>" not in several[0]
    for found in list(view.find(as_page(several[0], URL), "*"))[-2:]:
        assert found in view.find(as_page(several[0], URL), found[0])
