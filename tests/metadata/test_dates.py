from datetime import date, datetime

import pytest
from described_pages import HEADLINE, article_node, meta, record, story
from hypothesis import given
from hypothesis import strategies as st

from streamx.metadata.dates import parse_date

DAY = "2024-03-09"
FAR = "<p>A line between.</p>" * 8


@pytest.mark.parametrize(
    "text",
    """2024-03-09|20240309|2024/3/9|March 9th, 2024|Sat, 09 Mar 2024 08:00:00 GMT|9th of March 2024
    |MAR. 9, 2024|9. März 2024|09.03.2024|09.03.24|9 mars 2024|9 de marzo de 2024|9 de março de 2024
    |9 maart 2024|9 marca 2024|9 марта 2024 г.|2024. március 9.|9 Mart 2024|2024年3月9日|２０２４年３月９日
    |2024년 3월 9일|٩ مارس ٢٠٢٤|9 मार्च 2024|9 มีนาคม 2567|ngày 9 tháng 3 năm 2024|08:15, 9 March 2024
    |1709971200|1709971200000""".split("|"),  # noqa: SIM905
)
def test_a_day_in_any_spelling(text):
    assert parse_date(text)[:10] == DAY


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2024-03-09T08:00:00.123Z", "2024-03-09T08:00:00+00:00"),
        ("2024-03-09T23:30:00-0500", "2024-03-09T23:30:00-05:00"),
        ("2024-03-09T23:30:00-05:00", "2024-03-09T23:30:00-05:00"),
        ("2024-03-09 08:00", "2024-03-09T08:00:00"),
    ],
)
def test_a_time_and_its_offset_are_kept(text, moment):
    assert parse_date(text) == moment


@pytest.mark.parametrize(
    "text",
    [
        "",
        "2024",
        "March 2024",
        "30 February 2024",
        "0001-01-01",
        "1970-01-01T00:00:00Z",
        "v1.2.2024x9",
        "10.10.10.10",
        "3 days ago",
    ],
)
def test_what_is_no_date(text):
    assert parse_date(text) is None


@given(
    st.dates(date(1995, 1, 1), date(2060, 1, 1)),
    st.sampled_from(["%d %B %Y", "%b %d, %Y", "%d.%m.%Y", "%Y/%m/%d"]),
)
def test_every_day_is_read_back(day, form):
    assert parse_date(f"Posted {day.strftime(form)} at 10:30") == day.isoformat()


@given(st.text("0123456789²٣-./: TWZ+may年", max_size=30))
def test_any_text_gives_iso_8601_or_nothing(text):
    found = parse_date(text)
    assert found is None or datetime.fromisoformat(found).isoformat().startswith(found)


@pytest.mark.parametrize(("lang", "day"), [("en-US", "2024-09-03"), ("en-GB", DAY), ("fr", DAY)])
def test_the_language_settles_an_ambiguous_day(lang, day):
    assert record(story(below="<p>09/03/2024</p>", lang=lang)).published == day


@pytest.mark.parametrize(
    "parts",
    [
        {"head": article_node(datePublished=DAY)},
        {"head": f'<meta property="article:published_time" content="{DAY}">'},
        {"head": meta("DC.date", DAY)},
        {"below": f'<meta itemprop="datePublished" content="{DAY}">'},
        {"below": f'<time datetime="{DAY}">last week</time>'},
        {"below": "<p>By Orla Vennick, 9 March 2024</p>"},
        {"below": f"<p>Bergen, 9 March 2024 – {'The wall is mended. ' * 12}</p>"},
        {"after": "<p>Published on 9 March 2024</p>"},
        {"top": f"<h1>{HEADLINE}<br><small>9 March 2024</small></h1>"},
        {"top": f'<h1><time datetime="{DAY}">Mar 9</time> {HEADLINE}</h1>'},
        {"top": f"<p>Published on 9 March 2024</p>{FAR}<h1>{HEADLINE}</h1>"},
        {"after": "<p>Diese Seite wurde zuletzt am 9. März 2024 um 13:22 Uhr geändert.</p>"},
        {"head": meta("article:modified_time", DAY)},
        {"below": f'<meta itemprop="dateUpdate" content="{DAY}">'},
    ],
)
def test_where_a_date_is_found(parts):
    assert record(story(**parts)).published == DAY


@pytest.mark.parametrize(
    "parts",
    [
        {"top": f"<p>9 March 2024</p>{FAR}<h1>{HEADLINE}</h1>"},
        {"top": "<h1>Open day<br>9 March 2024</h1>", "title": "Open day 9 March 2024"},
        {"below": "<p>Mitglied seit 9. März 2024</p>"},
        {"after": f'{FAR * 4}<div class="card"><p>Published on 9 March 2024</p></div>'},
    ],
)
def test_a_date_that_is_not_the_pages(parts):
    assert record(story(**parts)).published is None


def test_a_card_around_the_whole_page_is_no_teaser():
    page = f"<h1>{HEADLINE}</h1>{FAR * 4}<p>Published on 9 March 2024</p>"
    assert record(f'<title>{HEADLINE}</title><div class="card">{page}</div>').published == DAY


def test_a_home_page_is_not_dated_by_its_last_change():
    found = record(story(meta("article:modified_time", DAY)), "https://tidings.example/")
    assert (found.published, found.modified) == (None, DAY)


@pytest.mark.parametrize("path", ["2024/03/09/wall/", "news/09-03-2024"])
def test_a_date_in_the_url(path):
    assert record(story(), f"https://tidings.example/{path}").published == DAY


@pytest.mark.parametrize(
    ("declared", "shown", "published"),
    [
        ("2025-06-01", "", DAY),
        ("2025-06-01", "1 June 2025", "2025-06-01"),
        ("2024-03-10", "", "2024-03-10"),
        ("2024-02-01", "", "2024-02-01"),
    ],
)
def test_an_earlier_day_in_the_url_corrects_one_that_is_only_declared(declared, shown, published):
    html = story(article_node(datePublished=declared), below=f"<p>{shown}</p>")
    assert record(html, "https://tidings.example/2024/03/09/wall/").published == published


def test_the_shown_date_settles_two_declarations():
    head = article_node(datePublished="2021-06-01", dateModified=DAY)
    head += meta("article:published_time", DAY)
    assert record(story(head, below="<p>9 March 2024</p>")).published == DAY


def test_a_change_on_the_declared_day_does_not_stop_a_correction():
    head = article_node(datePublished="2024-03-10", dateModified="2024-03-10")
    assert record(story(head, below="<p>9 March 2024</p>")).published == DAY


@pytest.mark.parametrize(
    "below",
    [
        "<p>Updated 2 May 2024 · Published 9 March 2024</p>",
        f'<p>Updated <time datetime="2024-05-02">2 May</time></p><p><time datetime="{DAY}">9 March</time></p>',
        f'<p><time datetime="{DAY}">9 March</time>, updated <time datetime="2024-05-02">2 May</time></p>',
        "<p>9 March 2024</p><p>Last updated: 2 May 2024</p>",
    ],
)
def test_a_change_is_told_from_publication(below):
    found = record(story(below=below))
    assert (found.published, found.modified) == (DAY, "2024-05-02")


@pytest.mark.parametrize(
    ("shown", "published"),
    [
        ("1 June 2021", "2021-06-01"),
        ("8 March 2024", f"{DAY}T01:00:00+00:00"),
        ("Updated 2 May 2024", f"{DAY}T01:00:00+00:00"),
        ("The wall was opened by the mayor of the town on 1 June 2021", f"{DAY}T01:00:00+00:00"),
    ],
)
def test_only_a_plain_date_by_the_headline_corrects_a_declared_one(shown, published):
    html = story(article_node(datePublished=f"{DAY}T01:00:00Z"), below=f"<p>{shown}</p>")
    assert record(html).published == published


@pytest.mark.parametrize(
    "box",
    [
        '<section id="comments">{}</section>',
        "<aside>{}</aside>",
        '<div class="sidebar">{}</div>',
        '<div itemscope itemtype="https://schema.org/Comment">{}</div>',
    ],
)
def test_a_date_never_comes_from_a_comment_or_a_sidebar(box):
    inside = box.format(f'<time itemprop="datePublished" datetime="{DAY}">9 March 2024</time>')
    assert record(story(after=inside)).published is None
    assert record(f"<h1>Note</h1><p>Short.</p>{inside}").published is None


def test_a_date_is_never_later_than_the_crawl():
    head = article_node(datePublished="2031-01-01", dateModified="2024-04-01T13:00:00Z")
    found = record(story(head, below="<p>9 March 2024</p>"), crawled_at="2024-04-01T12:00:00Z")
    assert (found.published, found.modified) == (DAY, None)


def test_a_word_in_the_url_does_not_make_comments_a_threads_posts():
    html = story(after='<div class="comments"><p>9 March 2024</p></div>')
    assert record(html, "https://tidings.example/masons-discuss-forum-plans").published is None
