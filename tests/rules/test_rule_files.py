import os

import pytest
from rule_pages import PARAGRAPHS, SLIDES, URL, records, story, write

import streamx
from streamx.rules import files
from streamx.rules.schema_org import as_json_ld

NEWS_RULE = f"""
---
apiVersion: extract/v1
urls: harbour.example
samples:
- '{URL}'
extract:
  document:
    select: article
    content: p
  name:
    select: 'script[type="application/ld+json"]'
    jsonld: headline
    list: false
    first: true
  datePublished:
    select: 'script[type="application/ld+json"]'
    jsonld: datePublished
    list: false
    first: true
"""
THREAD = """<h1>Thread</h1><section>
<div class=post data-n=1><b>Ann</b><p>First</p>
  <section><div class=post data-n=2><b>Bo</b><p>Reply</p></div></section><p>More</p></div>
<div class=post data-n=3><p>Unsigned</p></div></section>"""


@pytest.fixture
def run(tmp_path):
    def run(rule, html=None, **options):
        return records(html or story(), rule=write(tmp_path / "site.yaml", rule), **options)

    return run


def test_a_rule_fills_its_fields_and_the_records_own(run):
    [article] = run(NEWS_RULE)
    assert article.fields == {
        "document": "\n".join(PARAGRAPHS),
        "name": "Ferry returns",
        "datePublished": "2024-03-04T09:30:00Z",
    }
    assert article.text == "\n\n".join(PARAGRAPHS)
    assert article.title == "Ferry returns"
    assert article.published.startswith("2024-03-04T09:30:00")
    assert article.strategy == "rule:site"


def test_removes_keeps_a_slideshow_out(run):
    html = story(inside=f'<div class="slider story_sl">{SLIDES}</div>')
    assert "Photo 1" in run(NEWS_RULE, html)[0].text
    mended = NEWS_RULE.replace("content: p", "content: p\n    removes: div.slider.story_sl")
    assert run(mended, html)[0].text == "\n\n".join(PARAGRAPHS)


FIELDS_PAGE = """<title>Tab  title</title><meta name=k content="a, b,,Wire">
<script type="application/ld+json">{"@type": "WebSite", "n": 3}</script>
<script type="application/ld+json">{"@graph": [{"author": [{"@id": "#i"}, "Bo &amp; Co"]},
{"@id": "#i", "name": "Ida"}]}</script>
<div class=box><p>One<sup class=ref>[1]</sup>, two<style>x{}</style></p>
<div class=box><p>10<sup>9</sup> <a href=/x>cells</a> |</p></div><p></p></div>
<div class=box><p>Later <span hidden>12</span> Advertisement</p><pre>ls | wc</pre></div>"""


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("title", "Tab title"),
        ("p", "One[1], two\n10⁹ cells\nLater Advertisement"),
        ("{select: p, first: true}", "One[1], two"),
        ("{select: p, first: true, list: true}", "One[1], two"),
        ("{select: a, list: true, adds: [x, y]}", ["cells", "x", "y"]),
        ("{select: .box, content: p, removes: [.ref, a]}", "One, two\n10⁹"),
        ("{select: .box, content: .box p}", "10⁹ cells"),
        ("{select: .box, content: '> p'}", "One[1], two"),
        ("{select: .box, removes: p}", "ls | wc"),
        ("{select: .box + .box p, removes: Advertisement}", "Later"),
        ("{select: a, attribute: HREF, edit: anything}", "/x"),
        ("{select: meta, attribute: content, split: ',', list: yes, removes: Wire}", ["a", "b"]),
        ("{select: script, jsonld: n}", "3"),
        ("{jsonld: author, list: true}", ["Ida", "Bo & Co"]),
        ("span", "12"),
        ("table", None),
        ("{select: p, attribute: id}", None),
    ],
)
def test_each_key_of_a_field(run, field, value):
    [article] = run(f"extract:\n  it: {field}", FIELDS_PAGE)
    assert article.fields.get("it") == value


def test_fields_can_share_keys_through_an_anchor(run):
    rule = "extract:\n  a: &first {select: p, first: true}\n  b: {<<: *first, select: a}"
    assert run(rule, FIELDS_PAGE)[0].fields == {"a": "One[1], two", "b": "cells"}


def test_name_is_always_the_first_value(run):
    assert run("extract: {name: p}", FIELDS_PAGE)[0].title == "One[1], two"


def test_what_one_field_removes_another_can_read(run):
    rule = "extract: {document: {select: article, removes: header}, author: .byline}"
    [article] = run(rule)
    assert article.text == "\n\n".join(PARAGRAPHS)
    assert article.authors == ["Ida Marsh"]


def test_what_a_rule_does_not_find_falls_back(run):
    [general] = records(story())
    [article] = run("extract: {document: .gone, name: nav a, datePublished: nav}")
    assert (article.text, article.published) == (general.text, general.published)
    assert article.title == "Home"
    [article] = run("meta: {desk: news}\nextract: {document: .gone}")
    assert (article.text, article.strategy) == (general.text, general.strategy)
    assert article.fields == {"desk": "news"}


def test_constants_are_plain_data(run):
    [article] = run("meta: {language: no, day: 2020-01-02, n: [1, true]}\nextract: {name: h1}")
    assert article.language == "no"
    assert article.fields["day"] == "2020-01-02"
    assert article.fields["n"] == [1, True]


def test_a_document_can_come_from_json_ld(run):
    html = '<script type=application/ld+json>{"articleBody": "<p>One<\\/p><p>Two<\\/p>"}</script>'
    assert run("extract: {document: {jsonld: articleBody}}", html)[0].text == "One\n\nTwo"


POSTS = "extract: {$select: .post, name: b, document: p, n: {attribute: data-n}}"


def test_each_match_of_select_is_a_record_with_its_own_text(run):
    assert [each.fields for each in run(POSTS, THREAD)] == [
        {"name": "Ann", "document": "First\nMore", "n": "1"},
        {"name": "Bo", "document": "Reply", "n": "2"},
        {"document": "Unsigned", "n": "3"},
    ]
    assert [each.text for each in run(POSTS, THREAD, first=True)] == ["First\n\nMore"]
    assert len(run(POSTS, THREAD, remove="[data-n='1']")) == 1


def test_one_record_of_many_does_not_fall_back_to_the_whole_page(run):
    _, reply = run("extract: {$select: .post, name: b}", THREAD)
    assert "Reply" in reply.text
    assert "First" not in reply.text


def test_records_without_a_required_field_are_discarded(run, tmp_path):
    assert [each.title for each in run(f"$name_required: true\n{POSTS}", THREAD)] == ["Ann", "Bo"]
    rule = "urls: harbour.example\n$document_required: true\nextract: {name: h1, document: .gone}"
    with pytest.raises(streamx.Filtered, match="no record with document"):
        run(rule)
    assert records(story(), rules=tmp_path) == records(story())


def test_metadata_only_still_reads_fields_at_the_end_of_the_page(run):
    [article] = run("extract: {rights: footer, document: p}", metadata_only=True)
    assert article.text == ""
    assert article.fields == {"rights": "© Harbour Times. All rights reserved."}


def test_select_outranks_a_rules_document(run):
    [article] = run(NEWS_RULE, select="h1")
    assert (article.text, article.fields["name"]) == ("Ferry returns", "Ferry returns")


@pytest.mark.parametrize(
    ("pattern", "url", "matches"),
    [
        ("rt.example", "https://www.rt.example/a", True),
        ("rt.example", "HTTP://RT.Example.:8080", True),
        ("rt.example", "https://walmart.example/", False),
        ("rt.example", "https://rt.example.other.example/", False),
        ("rt.example", "https://other.example/?from=rt.example", False),
        ("rt.example", "https://rt.example@other.example/", False),
        ("rt.example", "https://[broken/", False),
        ("rt.example", None, False),
        ("rt.example/news", "https://rt.example/news/a", True),
        ("rt.example/news", "https://rt.example/news?page=2", True),
        ("rt.example/news", "https://rt.example/newsround", False),
        ("https://rt.example/news/", "http://rt.example/news", True),
        ("'*.rt.example/*'", "https://a.rt.example/b", True),
        ("localhost:8000", "http://localhost:8001/", False),
        ("bücher.example/é", "https://xn--bcher-kva.example/%C3%A9/1", True),
        ("[a.example, /blog]", "https://b.example/blog/1", True),
        ("null", "https://rt.example/", False),
    ],
)
def test_urls_match_whole_labels_and_path_segments(tmp_path, pattern, url, matches):
    write(tmp_path / "a.yaml", f"urls: {pattern}\nextract: {{name: p}}")
    [article] = records("<p>x", url, rules=tmp_path)
    assert (article.strategy == "rule:a") is matches


def test_the_longest_match_that_finds_something_wins(tmp_path):
    write(tmp_path / "a.yml", "urls: harbour.example\nextract: {name: h1}")
    write(
        tmp_path / "more" / "b.YAML",
        """
        - {urls: harbour.example/news/2024, extract: {document: .gone}}
        ---
        {urls: harbour.example/news, extract: {document: footer}}
        """,
    )
    write(tmp_path / ".validate" / "a" / "kept.yaml", "not: a rule")
    assert records(story(), rules=tmp_path)[0].strategy == "rule:b#2"
    assert records(story(), "https://harbour.example/", rules=tmp_path)[0].strategy == "rule:a"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("url: a.example\nextract: {}", 1, "did you mean 'urls'?"),
        ("extract:\n  a:\n    selcet: p", 3, "did you mean 'select'?"),
        ("extract:\n  $selector: p", 2, "did you mean '$select'?"),
        ("extract:\n  a: p\n  b: li:last-child", 3, "needs to look ahead"),
        ("extract:\n  a:\n    select: p\n    content: b\n    removes: a..b", 5, "not valid"),
        ("extract:\n  a: #main", 2, "put quotes"),
        ("extract:\n  a: [itemprop=name]", 2, "put quotes"),
        ("extract:\n  a: p\n  a: b", 3, "given twice"),
        ("meta: &a {}\nextract: {<<: *a, <<: *a}", 2, "given twice"),
        ("extract:\n\ta: p", 2, "not tabs"),
        ("extract:\n  a: 'p", 2, "not valid YAML"),
        ("extract:\n  a: {select: p, list: maybe}", 2, "true or false"),
        ("apiVersion: extract/v2\nextract: {}", 1, "reads extract/v1"),
        ("urls: a.example, b.example\nextract: {}", 1, "not one host"),
        ("urls: a.example", 1, "needs the key 'extract'"),
        ("# nothing", 1, "no rule"),
        ("just words", 1, "must be a mapping"),
        ("meta: &a {b: *a}\nextract: {}", 1, "nest too deeply"),
        ("a: b\nc: \0", 2, "not text"),
    ],
)
def test_a_bad_rule_file_gets_its_file_line_and_cause(run, tmp_path, text, line, cause):
    with pytest.raises(streamx.UsageError) as caught:
        run(text)
    assert str(caught.value).startswith(f"{tmp_path / 'site.yaml'}:{line}: ")
    assert cause in str(caught.value)
    assert "\n" not in str(caught.value)


def test_aliases_cannot_blow_a_rule_up(run):
    levels = "".join(f"  a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    with pytest.raises(streamx.UsageError, match="more than 10000 values"):
        run(f"extract: {{}}\nmeta:\n  a0: &a0 x\n{levels}")


def test_missing_rules_are_named(tmp_path):
    with pytest.raises(streamx.UsageError, match=r"gone\.yaml: cannot read rules: No such file"):
        streamx.extract("", rule=tmp_path / "gone.yaml")
    with pytest.raises(streamx.UsageError, match="has no rule files"):
        streamx.extract("", rules=tmp_path)
    with pytest.raises(streamx.UsageError, match="not a regular file"):
        streamx.extract("", rule=tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rule_file_as_windows_saves_it(tmp_path, encoding):
    rule = tmp_path / "site.yaml"
    rule.write_bytes(
        "Meta: {desk: Société}\r\nExtract:\r\n\xa0 a: {Select: H1}\r\n".encode(encoding)
    )
    assert records(story(), rule=rule)[0].fields == {"desk": "Société", "a": "Ferry returns"}


@pytest.mark.parametrize("settling", [0, files._SETTLING_NS])
def test_rules_are_parsed_once_yet_edits_are_noticed(tmp_path, monkeypatch, settling):
    monkeypatch.setattr(files, "_SETTLING_NS", settling)
    rule = write(tmp_path / "a.yaml", "extract: {a: h1}")
    assert files.load_folder(tmp_path) is files.load_folder(tmp_path)
    modified = rule.stat().st_mtime_ns - (0 if settling else 10**9)
    write(rule, "extract: {b: h1}")
    os.utime(rule, ns=(modified, modified))
    assert files.load_folder(tmp_path).rules[0].fields[0].name == "b"


def test_as_json_ld(run):
    [article] = run(f"{NEWS_RULE}  copyrightNotice: footer")
    linked = as_json_ld(article, "newsarticle")
    assert linked["@context"] == "https://schema.org"
    assert (linked["@type"], linked["@id"]) == ("NewsArticle", URL)
    assert linked["name"] == linked["headline"] == "Ferry returns"
    assert linked["articleBody"] == article.text
    assert linked["copyrightNotice"].startswith("©")
    assert "document" not in linked
    assert as_json_ld(records(story())[0], "HowTo")["@type"] == "HowTo"
    with pytest.raises(streamx.UsageError, match=r"not a schema\.org type"):
        as_json_ld(article, "news article")


def test_a_rules_document_renders_as_markdown_and_as_blocks(run):
    html = story(inside="<h2>Repairs</h2><p>A <b>new</b> ramp<sup class=ref>[1]</sup>.</p>")
    rule = "extract: {document: {select: article, content: 'h2, p', removes: .ref}}"
    [article] = run(rule, html, content="markdown", include=["blocks"])
    assert article.text.startswith("## Repairs\n\nA **new** ramp.\n\nThe island")
    assert article.fields["document"].startswith("Repairs\nA new ramp.\nThe island")
    assert len(article.blocks) == 2 + len(PARAGRAPHS)


def test_an_image_in_what_a_rule_removes_stays_out(run):
    html = story(inside="<p>Lead</p><img src=/kept.jpg><div class=ad><img src=/ad.jpg></div>")
    rule = "extract: {document: {select: .story-body, removes: .ad}}"
    for options in ({"content": "markdown"}, {"content": "original", "dirty": True}):
        [article] = run(rule, html, images=True, **options)
        assert "kept.jpg" in article.text
        assert "ad.jpg" not in article.text
