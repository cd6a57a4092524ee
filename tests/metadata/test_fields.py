import orjson
import pytest
from described_pages import HEADLINE, TEXT, URL, article_node, meta, page_of, record, script, story
from hypothesis import given
from hypothesis import strategies as st

from streamx.metadata.details import language_tag
from streamx.metadata.resolve import explain
from streamx.options import Options
from streamx.scan.scanner import scan

ROOT = "https://www.tidings.example"
FULL = article_node(
    headline=HEADLINE,
    author="Orla Vennick",
    datePublished="2024-03-09",
    keywords="stone, sea, Stone",
    articleSection=["Coast"],
    description="<p>Salt &amp; stone.</p><p>Again.</p>",
    image={"@type": "ImageObject", "url": "/wall.jpg"},
    publisher={"name": "Coastal Tidings"},
)


def test_every_field_from_json_ld_and_links():
    links = (
        '<link rel="canonical" href="wall"><link rel="Shortcut Icon" href="//cdn.example/i.png">'
    )
    found = record(story(FULL + links, lang="EN_gb"))
    assert found.description == "Salt & stone. Again."
    assert (found.language, found.site_name, found.domain) == (
        "en-GB",
        "Coastal Tidings",
        "tidings.example",
    )
    assert found.canonical_url == f"{ROOT}/stories/wall"
    assert (found.image, found.favicon) == (f"{ROOT}/wall.jpg", "https://cdn.example/i.png")
    assert (found.categories, found.tags) == (["Coast"], ["stone", "sea"])


def test_open_graph_and_twitter_cards():
    head = (
        meta("twitter:description", "Short.")
        + meta("twitter:image", "a b.png")
        + meta("og:url", URL)
        + meta("og:locale", "de_DE")
        + meta("article:section", "Coast")
        + meta("article:tag", "Stone, dressed")
        + meta("article:tag", "Sea")
    )
    found = record(story(head, lang=""), url=None)
    assert (found.description, found.language, found.domain) == (
        "Short.",
        "de-DE",
        "tidings.example",
    )
    assert found.image == f"{ROOT}/stories/a%20b.png"
    assert (found.categories, found.tags) == (["Coast"], ["Stone, dressed", "Sea"])


def test_links_to_tags_count_outside_sidebars():
    after = '<a rel="tag" href="/t">Stone</a><aside><a rel="tag" href="/u">Cloud</a></aside>'
    assert record(story(after=after)).tags == ["Stone"]


def test_without_a_declared_image_the_first_large_one_is_taken():
    below = '<img src="/i.png" width="16"><img src="data:,x" data-src="/wall.jpg">'
    assert (
        record(story('<base href="https://cdn.example/">', below)).image
        == "https://cdn.example/wall.jpg"
    )


@pytest.mark.parametrize(
    "target", ["javascript:alert(1)", "data:image/png,x", "ftp://a.example/x", "http://"]
)
def test_urls_are_http_or_absent(target):
    head = f'<link rel="icon canonical" href="{target}">' + meta("og:image", target)
    found = record(story(head), url=None)
    assert (found.favicon, found.canonical_url, found.image) == (None, None, None)


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("zh_hant_tw", "zh-Hant-TW"),
        ("es-419", "es-419"),
        ("German", "de"),
        ("en, fr", "en"),
        ("{{lang}}", ""),
        ("und", ""),
    ],
)
def test_language_tags(text, tag):
    assert language_tag(text) == tag


@pytest.mark.parametrize(
    "text",
    [
        '{"@type": "Article", "description": "a\nb", "author": "Orla Vennick",}',
        '//<![CDATA[\n{"@type": "Article", "author": "Orla Vennick"}\n//]]>',
        '{"@type": "Article", "headline": "The "old" wall", "author": "Orla Vennick"}',
        '{"@type": "WebSite"};{"@type": "Article", "name": "\\ud83d", "author": "Orla Vennick"}',
        '[[{"@type": "WebPage", "mainEntity": {"@type": "schema:Article", "author": "Orla Vennick"}}]]',
    ],
)
def test_json_ld_as_templates_write_it(text):
    found = record(story(script(text)), include=["json_ld"])
    assert orjson.loads(orjson.dumps(found.to_dict()))["authors"] == ["Orla Vennick"]


def test_bulky_fields_come_only_when_asked_for():
    nodes = [{"@type": "WebSite"}, {"@type": "Article", "@id": "#a", "author": {"@id": "#a"}}]
    head = (
        script({"@graph": nodes}) + '<meta charset="utf-8"><meta property="fc:frame" content="{}">'
    )
    assert not {"json_ld", "meta_tags"} & record(story(head)).to_dict().keys()
    found = record(story(head), include=["json_ld", "meta_tags"])
    assert found.json_ld == nodes
    assert found.meta_tags == [{"property": "fc:frame", "content": "{}"}]


def test_json_ld_too_deep_to_write_does_not_lose_the_page():
    deep = '{"a":' * 600 + "1" + "}" * 600
    found = record(story(script(deep) + script({"b": 1})), include=["json_ld"])
    assert orjson.loads(orjson.dumps(found.to_dict()))["json_ld"] == [{"b": 1}]


KEYS = """@type @id @graph @value name author headline image url keywords datePublished publisher
    mainEntity articleSection inLanguage givenName""".split()  # noqa: SIM905
SCALARS = (
    st.none() | st.integers() | st.text(max_size=12) | st.sampled_from(["Article", "WebPage", "#a"])
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=8,
)


@given(st.dictionaries(st.sampled_from(KEYS[1:]), VALUES))
def test_any_json_ld_gives_fields_of_the_right_types(properties):
    found = record(story(article_node(**properties)), strategy="cetd")
    texts = [found.title, *found.authors, *found.tags, *found.categories]
    assert all(isinstance(text, str) and text.strip() for text in texts)
    assert found.image is None or found.image.startswith(("https://", "http://"))


def test_explain_gives_the_records_values_with_their_origins():
    html = story(FULL)
    explained = explain(scan(page_of(html), Options()), URL, None)
    assert explained["published"] == ("2024-03-09", "JSON-LD datePublished")
    assert all(getattr(record(html), field) == value for field, (value, _) in explained.items())
    assert "favicon" not in explained


@pytest.mark.parametrize(
    ("head", "after", "options", "stops"),
    [(FULL, "", {}, True), ("", FULL, {}, False), (FULL, "", {"include": ["json_ld"]}, False)],
)
def test_metadata_only_stops_once_nothing_can_change(head, after, options, stops):
    html = story(head, below=TEXT * 400, after=after)
    page = page_of(html)
    scan(page, Options(metadata_only=True, **options))
    assert (page.body.tell() < len(html) // 2) == stops
    brief = record(html, metadata_only=True, strategy="cetd")
    assert (brief.authors, brief.tags, brief.text) == (["Orla Vennick"], ["stone", "sea"], "")
