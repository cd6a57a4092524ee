"""analyze, examine and validate, and the main command with a rule."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import orjson
import pytest
import yaml
from rule_pages import PARAGRAPHS, SLIDES, URL, records, story, write

from streamx.cli.main import main


@pytest.fixture
def streamx(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    write(tmp_path / "page.html", story())

    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        printed = capfd.readouterr()
        return printed.out + printed.err

    return run


@pytest.fixture
def site(tmp_path):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_analyze_writes_a_rule_that_extract_runs(streamx, tmp_path):
    streamx("analyze", "page.html", "--url", URL, "--rule", "rule.yaml")
    rule = yaml.safe_load((tmp_path / "rule.yaml").read_text())
    assert (rule["apiVersion"], rule["urls"]) == ("extract/v1", "harbour.example")
    assert rule["samples"] == ["page.html"]
    assert rule["extract"]["name"]["jsonld"] == "headline"
    assert rule["extract"]["datePublished"]["jsonld"] == "datePublished"
    extract = partial(streamx, "page.html", "--url", URL, "--rules", ".")
    record = yaml.safe_load(extract("--format", "yaml"))
    assert (record["strategy"], record["title"]) == ("rule:rule", "Ferry returns")
    assert record["text"].endswith("\n\n".join(PARAGRAPHS))
    assert orjson.loads(extract("--first", "--as", "NewsArticle"))["@id"] == URL


def test_analyze_extract_and_validate_from_a_url(streamx, site, tmp_path):
    streamx("analyze", f"{site}/page.html", "--rule", "rule.yaml")
    assert PARAGRAPHS[1] in streamx(f"{site}/page.html", "--rule", "rule.yaml")
    assert streamx("validate", "rule.yaml").startswith("written")
    write(tmp_path / "page.html", story(headline="Ferry is late"))
    assert "+  name: Ferry is late" in streamx("validate", "rule.yaml", status=1)


def test_a_slideshow_does_not_fool_analyze(streamx, tmp_path):
    html = story(inside=f'<div class="slider story_sl">{SLIDES}</div>')
    write(tmp_path / "page.html", html)
    streamx("analyze", "page.html", "--rule", "rule.yaml")
    [article] = records(html, rule=tmp_path / "rule.yaml")
    assert all(text in article.fields["document"] for text in PARAGRAPHS)
    assert "Photo" not in article.text


def test_a_rule_from_several_pages_fits_them_all_and_another(streamx, tmp_path):
    share = (
        '<ul class="share"><li><a href="/f">Share on social media</a><li><a href="/m">Mail</a></ul>'
    )
    related = '<div class="related"><p><a href="/x">Read more: last year\'s storms</a></p></div>'
    for number, inside in enumerate([share, related]):
        write(tmp_path / f"{number}.html", story(inside=inside, classes=f"post-10{number} text"))
    streamx("analyze", "0.html", "1.html", "--rule", "rule.yaml")
    unseen = story(PARAGRAPHS[::-1], share + related, classes="post-777 text")
    [article] = records(unseen, rule=tmp_path / "rule.yaml")
    assert article.fields["document"].endswith("\n".join(PARAGRAPHS[::-1]))
    assert "Share" not in article.text
    assert "Read more" not in article.text


def test_analyze_escapes_odd_names(streamx, tmp_path):
    html = story(classes="1st md:w-1/2").replace("article", "o:p").replace("main", "div")
    write(tmp_path / "page.html", html)
    streamx("analyze", "page.html", "--rule", "rule.yaml")
    assert PARAGRAPHS[3] in records(html, rule=tmp_path / "rule.yaml")[0].fields["document"]


def test_parts_lists_every_candidate_best_first(streamx):
    parts = orjson.loads(streamx("analyze", "page.html", "--parts"))
    assert [each["$strategy"] for each in parts["name"]][:3] == ["jsonld", "meta", "element"]
    assert parts["document"][0]["$score"] > 0.9


def test_analyze_refuses_what_it_cannot_do(streamx, tmp_path):
    assert "is an input" in streamx("analyze", "page.html", "--rule", "page.html", status=2)
    write(tmp_path / "empty.html", "<html><body></body></html>")
    assert "no content" in streamx("analyze", "empty.html", status=1)


def test_examine_finds_elements_with_their_paths(streamx):
    printed = streamx("examine", "page.html", "--find", "p,h1", "--remove", "aside, footer")
    assert printed.splitlines()[:4] == [
        "html > body > main > article > header > h1",
        "    Ferry returns",
        "html > body > main > article > div.story-body > p",
        f"    {PARAGRAPHS[0]}",
    ]
    assert "Tide" not in printed
    assert "nothing matches" in streamx("examine", "page.html", "--find", "title")
    assert "Harbour" in streamx("examine", "page.html", "--find", "title", "--root", "head")


def test_examine_prints_markup(streamx, tmp_path):
    html = "<div id=a onclick=x><script>s</script>1 &lt; \x1b2<br><p class=b title=t>text</div>"
    write(tmp_path / "page.html", html)
    assert streamx("examine", "page.html", "--raw") == html
    assert streamx("examine", "page.html", "--html", "--scrub", "--root", "div").splitlines() == [
        '<div id="a">',
        "  1 &lt; \\u001b2",
        "  <br>",
        '  <p class="b">text</p>',
        "</div>",
    ]
    printed = streamx("examine", "page.html", "--html", "--remove", "")
    assert "<script>s</script>" in printed
    assert 'title="t"' in printed
    assert "is required" in streamx("examine", "page.html", status=2)


def test_validate_shows_what_changed_until_it_is_accepted(streamx, tmp_path):
    write(tmp_path / "rules" / "a.yaml", "samples: ../page.html\nextract: {document: .story-body}")
    write(tmp_path / "rules" / "b.yaml", "extract: {name: h1}")
    assert streamx("validate", "rules") == "written a: ../page.html\nskipped b: it has no samples\n"
    assert streamx("validate", "rules").startswith("ok")
    write(tmp_path / "page.html", story([*PARAGRAPHS[:3], "New."]))
    printed = streamx("validate", "rules", status=1)
    assert f"-  document: {PARAGRAPHS[3]}\n" in printed
    assert "+  document: New.\n" in printed
    streamx("validate", "rules", "--write")
    assert streamx("validate", "rules/a.yaml").startswith("ok")


def test_validate_never_accepts_a_rule_without_its_document(streamx, tmp_path):
    write(tmp_path / "a.yaml", "samples: [gone.html, page.html]\nextract: {document: .x, name: h1}")
    printed = streamx("validate", "a.yaml", "--write", status=1)
    assert "failed  a: gone.html" in printed
    assert "broken  a: page.html\n    the rule finds no document" in printed
    assert not (tmp_path / ".validate").exists()
