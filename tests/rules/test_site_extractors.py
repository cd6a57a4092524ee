import os
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import orjson
import pytest
from rule_pages import PARAGRAPHS, URL, records, story, write

import streamx
from streamx import SiteContent
from streamx.rules import plugins


class Site:
    def __init__(self, extract, name="site", priority=0, accepts=True, **optional):
        self.name, self.priority, self.extract = name, priority, extract
        self.accepts = accepts if callable(accepts) else lambda url, json_ld: accepts
        vars(self).update(optional)


def saying(text, **settings):
    return Site(lambda page: SiteContent(text=text), name=text, **settings)


@pytest.fixture(autouse=True)
def _empty_registry(monkeypatch):
    monkeypatch.setattr(plugins, "_registered", {})


def test_an_extractor_overrides_what_it_finds_and_no_more():
    @streamx.register
    class Harbour:
        name = "harbour"
        priority = 10

        def accepts(self, url, json_ld):
            return url == URL and json_ld[0]["@type"] == "NewsArticle"

        def extract(self, page):
            [article] = page.select("body > main article")
            return SiteContent(
                elements=article.select("p"),
                without=page.select("p:nth-child(n+2)"),
                title=page.meta("og:title").upper(),
                fields={"tab": page.select("title")[0].text, "links": len(page.select("nav a"))},
            )

    article = streamx.extract(story(), URL)
    assert (article.strategy, article.title) == ("harbour", "FERRY RETURNS")
    assert article.text == PARAGRAPHS[0]
    assert article.fields == {"tab": "Ferry returns | Harbour Times", "links": 3}
    assert article.language == "en"
    assert streamx.extract(story(), "https://other.example/").strategy != "harbour"
    assert streamx.extract(story(), URL, site_extractors=False).strategy != "harbour"
    assert streamx.extract(story(), URL, strategy="cetd").strategy == "cetd"
    streamx.unregister("harbour")
    assert streamx.extract(story(), URL).strategy != "harbour"


def test_the_highest_priority_that_accepts_and_answers_wins():
    streamx.register(saying("low", priority=1))
    streamx.register(saying("middle", priority=2))
    streamx.register(saying("unwilling", priority=3, accepts=False))
    streamx.register(saying("elsewhere", priority=4, urls=["other.example"]))
    streamx.register(Site(lambda page: None, priority=5))
    assert streamx.extract(story(), URL).text == "middle"
    assert streamx.extract(story(), "https://other.example/").text == "elsewhere"


def test_rule_files_take_their_place_in_the_same_order(tmp_path):
    rule = write(tmp_path / "a.yaml", "urls: harbour.example\nextract: {document: h1}")
    streamx.register(saying("usual"))
    assert records(story(), rules=tmp_path)[0].strategy == "rule:a"
    assert records(story(), None, rules=tmp_path)[0].strategy == "usual"
    streamx.register(saying("urgent", priority=101))
    assert records(story(), rules=tmp_path)[0].strategy == "urgent"
    assert records(story(), rule=rule)[0].strategy == "rule:a"


def test_an_extractor_can_work_on_the_source_and_answer_in_html():
    def extract(page):
        return SiteContent(html=page.html.partition("<!--")[2].partition("-->")[0])

    streamx.register(Site(extract, needs_html=True))
    page = "<meta charset=latin1><!--<p>Café</p><p>Thé</p>--><p>Loading".encode("latin1")
    assert streamx.extract(page).text == "Café\n\nThé"


@pytest.mark.parametrize(
    "broken",
    [
        Site(lambda page: 1 / 0),
        Site(lambda page: None, accepts=lambda url, json_ld: json_ld[9]),
        Site(lambda page: "text"),
        Site(lambda page: page.html),
        Site(lambda page: page.select("p:last-child")),
        Site(lambda page: SiteContent(fields={"unwritable": object()})),
        Site(lambda page: SiteContent(elements=["p"])),
    ],
)
def test_a_failing_extractor_is_reported_and_the_page_is_kept(broken, caplog):
    general = streamx.extract(story(), URL)
    streamx.register(broken)
    assert streamx.extract(story(), URL) == general
    [message] = caplog.messages
    assert f"site extractor site failed on {URL}" in message


def test_an_incomplete_extractor_is_refused():
    with pytest.raises(streamx.UsageError, match="needs a priority"):
        streamx.register(saying("a", priority="high"))
    with pytest.raises(streamx.UsageError, match="not hosts or URLs"):
        streamx.register(saying("a", urls=[5]))


def test_threads_share_rules_and_extractors(tmp_path):
    write(tmp_path / "a.yaml", "urls: harbour.example\nextract: {document: h1}")
    streamx.register(Site(lambda page: SiteContent(elements=page.select("h1"))))

    def text(number):
        url = URL if number % 2 else None
        return streamx.extract(story(headline=f"Part {number}"), url, rules=tmp_path).text

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(text, range(40))) == [f"Part {number}" for number in range(40)]


def test_a_record_has_all_of_treks_response():
    head = """<link rel=icon href=/i.png><meta property=og:image content=/quay.jpg>
        <meta name=description content="The ferry is back."><meta name=fc:frame content="{}">"""
    html = story().replace("</head>", f"{head}</head>")
    extras = ["meta_tags", "json_ld", "timing"]
    article = streamx.extract(html, URL, content="html", include=extras)
    assert f"<p>{PARAGRAPHS[0]}</p>" in article.text
    assert (article.title, article.authors) == ("Ferry returns", ["Ida Marsh"])
    assert (article.domain, article.site_name) == ("harbour.example", "Harbour Times")
    assert article.favicon == "https://www.harbour.example/i.png"
    assert article.image == "https://www.harbour.example/quay.jpg"
    assert article.description == "The ferry is back."
    assert article.published.startswith("2024-03-04")
    assert {"name": "fc:frame", "content": "{}"} in article.meta_tags
    assert article.json_ld[0]["@type"] == "NewsArticle"
    assert article.word_count > 100
    assert "total_ms" in article.timing


PLUGIN = """
import streamx

class Shouting:
    name = "shouting"
    priority = 0
    def accepts(self, url, json_ld):
        return True
    def extract(self, page):
        return streamx.SiteContent(text=page.select("h1")[0].text.upper())
"""


def run_python(folder, *arguments):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), *sys.path])}
    done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    return [orjson.loads(line)["text"] for line in done.stdout.splitlines()], done.stderr.decode()


@pytest.fixture
def pages(tmp_path):
    write(tmp_path / "shouting.py", PLUGIN)
    for number in range(3):
        write(tmp_path / "pages" / f"{number}.html", story(headline=f"Part {number}"))
    return str(tmp_path / "pages")


def test_entry_points_are_found_by_workers_too(tmp_path, pages):
    write(tmp_path / "shouting-1.dist-info" / "METADATA", "Name: shouting\nVersion: 1")
    write(
        tmp_path / "shouting-1.dist-info" / "entry_points.txt",
        "[streamx.extractors]\ngood = shouting:Shouting\nbad = absent:Gone",
    )
    texts, errors = run_python(tmp_path, "-m", "streamx", "--jobs", "2", pages)
    assert texts == ["PART 0", "PART 1", "PART 2"]
    assert "absent:Gone could not be loaded" in errors


@pytest.mark.parametrize("definition", ["from shouting import *", PLUGIN], ids=["module", "script"])
def test_registered_extractors_apply_with_any_number_of_jobs(tmp_path, pages, definition):
    script = f"{definition}\nstreamx.register(Shouting)\nfrom streamx.cli.main import main\nmain()"
    texts, _ = run_python(tmp_path, "-c", script, "--jobs", "2", pages)
    assert texts == ["PART 0", "PART 1", "PART 2"]


def test_package_metadata_is_only_consulted_where_it_may_declare_an_extractor(tmp_path):
    write(tmp_path / "a-1.dist-info" / "entry_points.txt", "[console_scripts]\na = a:main")
    assert not plugins._may_declare_any(str(tmp_path))
    zipfile.ZipFile(tmp_path / "app.zip", "w").close()
    assert plugins._may_declare_any(str(tmp_path / "app.zip"))
