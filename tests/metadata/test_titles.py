import pytest
from described_pages import HEADLINE, article_node, meta, record, story

SITE = meta("og:site_name", "Coastal Tidings")


@pytest.mark.parametrize("top", [f"<h1>{HEADLINE}</h1>", f"<h2>{HEADLINE}</h2>", ""])
@pytest.mark.parametrize("form", ["{} | {}", "{} - {}", "{} — {}", "{1} » {0}", "{1} | {0}"])
def test_a_title_loses_the_sites_name(form, top):
    assert (
        record(story(SITE, top=top, title=form.format(HEADLINE, "Coastal Tidings"))).title
        == HEADLINE
    )


@pytest.mark.parametrize("tail", ["", " – Coastal Tidings"])
def test_a_title_keeps_its_own_punctuation(tail):
    title = "Tides: a how-to guide - no tables"
    assert record(story(top="", title=title + tail)).title == title


def test_the_title_element_gives_the_sites_name_when_nothing_else_does():
    assert record(story(title=f"{HEADLINE} | The Evening Gull")).site_name == "The Evening Gull"


def test_chinese_separators_need_no_spaces():
    found = record(story(top="<h1>港口石墙修复</h1>", title="港口石墙修复_海岸日报", lang="zh"))
    assert (found.title, found.site_name) == ("港口石墙修复", "海岸日报")


def test_a_logo_in_an_h1_is_no_title():
    logo = '<h1><a href="/">Four Winds</a></h1>'
    html = f"<title>Four Winds » Archive » {HEADLINE}</title>{logo}<h2>{HEADLINE}</h2><p>Text.</p>"
    assert record(html).title == HEADLINE


def test_an_articles_headline_beats_a_title_written_for_search_engines():
    head = article_node() + meta("og:title", "Harbour wall repairs: cost, dates and closures")
    assert record(story(head, title="Harbour wall repairs")).title == HEADLINE


def test_a_slogan_does_not_beat_the_declared_title():
    html = story(meta("og:title", "Boat insurance"), top="<h1>Sleep well tonight</h1>")
    assert record(html).title == "Boat insurance"


def test_a_kicker_is_left_out():
    top = f"<h1><span>Coast</span> <span>{HEADLINE}</span></h1>"
    assert record(story(top=top, title=f"Coast: {HEADLINE}")).title == HEADLINE


def test_emphasis_does_not_cut_a_headline():
    assert record(story(top="<h1>Mending <em>the harbour wall</em></h1>")).title == HEADLINE


def test_without_a_declared_title_the_first_heading_is_one():
    assert record(f"<h2>{HEADLINE}</h2><p>Text.</p>").title == HEADLINE
    assert record("<p>Text.</p>").title is None


@pytest.mark.parametrize(
    ("declared", "title"),
    [
        ("Salt &amp;amp; stone&#8217;s <em>age</em>", "Salt & stone’s age"),
        ("The <dialog> element", "The <dialog> element"),
        ("Two\n  lines", "Two lines"),
    ],
)
def test_a_declared_title_becomes_plain_text(declared, title):
    assert record(story(article_node(headline=declared), top="", title="")).title == title


def test_a_blogs_name_before_a_colon_is_no_title():
    top = f"<h1>Four Winds</h1><h3>{HEADLINE}</h3>"
    html = story(meta("og:title", HEADLINE), top=top, title=f"Four Winds: {HEADLINE}")
    assert record(html).title == HEADLINE


@pytest.mark.parametrize(
    ("tail", "kept"), [("Coastal Tidings Online", ""), ("Part 2", " | Part 2")]
)
def test_a_headline_loses_only_the_sites_name_after_a_bar(tail, kept):
    whole = f"{HEADLINE} | {tail}"
    assert record(story(SITE, top=f"<h1>{whole}</h1>", title=whole)).title == HEADLINE + kept


@pytest.mark.parametrize(
    ("path", "title"),
    [("t/8/seasoning_a_new_pan", "Seasoning a new pan"), ("t/8", "Where cooks meet")],
)
def test_a_title_that_every_page_declares_yields_to_the_headline_in_the_url(path, title):
    html = f"{meta('og:title', 'Where cooks meet')}<h1>Seasoning a new pan</h1><p>Oil it well.</p>"
    assert record(html, url=f"https://stove.example/{path}").title == title
