import shutil
from html import escape

import pytest
from command_line import run

import streamx

SLY = '</script><img src=x onerror="document.title=1"><b>'
TITLE = "Ferries <b and boats"
PROSE = "The ferry leaves at six, calls at both islands, and is back by noon if the tide allows. "
PAGE = f"""<title>{escape(TITLE)}</title><meta name="author" content="Ann Marsh">
<nav class='{SLY}'><a href="/">Home</a> <a href="/all">All stories</a></nav>
<article><p>{PROSE * 3}</p><p>{PROSE}{escape(SLY)}</p><p>{PROSE * 2}</p></article>
<div class="sidebar"><p>{"Elsewhere a gull took a sandwich and a seal took the gull " * 9}</p></div>
"""


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "page.html"
    path.write_text(PAGE)
    return path


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def opened(browser, source):
    """The report in a browser, which must load nothing else and log no error."""
    report = source.with_name("report.html")
    assert run("inspect", source, "-o", report).status == 0
    tab = browser.new_page()
    events = []
    tab.on("request", lambda request: events.append(request.url))
    tab.on("console", lambda message: events.append(message.text))
    tab.on("pageerror", lambda error: events.append(error.message))
    tab.goto(report.as_uri())
    yield tab
    tab.close()
    assert events == [report.as_uri()]


def test_the_switch_shows_what_each_strategy_keeps(opened):
    opened.check("#kept-only")
    seen = set()
    for strategy in "cetd", "cetd-article", "paragraphs", "auto":
        opened.click(f"label:has([value={strategy}])")
        kept = opened.locator(".block:visible").all_text_contents()
        assert "\n\n".join(kept) == streamx.extract(PAGE, strategy=strategy).text
        assert opened.get_attribute("#kept-bars", "d").count("M") == len(kept)
        seen.add(tuple(kept))
    assert len(seen) > 1


def test_hovering_shows_counters_and_the_pages_text_stays_text(opened):
    opened.hover(".block >> nth=0")
    counters = opened.inner_text("#counters")
    assert "Block 1: dropped" in counters
    assert "link chars\n15" in counters
    assert opened.inner_text("h1") == TITLE
    assert SLY in opened.inner_text("#text")
    assert opened.locator("img").count() == 0
    assert "author" in opened.inner_text("dd:has-text('Ann Marsh') small")


def test_a_rules_values_are_shown_as_its_own(source):
    rule = source.with_name("harbour.yaml")
    rule.write_text("urls: example.org\nextract:\n  name: nav a\n")
    html = run("inspect", source, "--rule", rule).out.decode()
    assert ">Home</span><small>rule:harbour" in html


def test_an_empty_page_gives_a_report():
    assert b"The page has no text" in run("inspect", "-", stdin=b"<html></html>").out


def test_the_input_is_never_overwritten(source):
    ran = run("inspect", source, "-o", source)
    assert (ran.status, source.read_text()) == (2, PAGE)


def test_a_missing_page_leaves_no_report(tmp_path):
    ran = run("inspect", tmp_path / "gone.html", "-o", tmp_path / "report.html")
    assert (ran.status, list(tmp_path.iterdir())) == (1, [])
    assert "gone.html" in ran.err
