import pytest
from command_line import run

import streamx

PROSE = [
    "The ferry leaves at six, calls at both islands, and is back by noon, if the tide allows it.",
    "Bring a coat, a flask and some coins, since the cabin is cold and the kettle takes no cards.",
    "Dogs travel free, as do bicycles, but the crew asks that both stay on the lower deck.",
]
STORY = "".join(f'<p class="para">{each}</p>' for each in PROSE)
PAGE = f"""<html><head><title>Ferry</title><script>track()</script></head><body>
<div id="header"><a href="/">Harbour News</a> <a href="/all">All stories</a></div>
<div id="page"><div id="story" class="post">{STORY}
<div class="photo"><img src="info.png" onload="track()"></div>
<div class="share"><a href="/share" onclick="track()">Share this story</a></div>
<form action="/letter"><input name="mail"></form><iframe src="/map"></iframe>
<p>The timetable changes in <em>October</em>, when the days draw in, so check before you go.</p>
</div></div>
<aside class="sidebar"><h3>Elsewhere</h3><ul><li><a href="/g">A gull steals</a></ul></aside>
<div id="footer">Printed on the quay</div></body></html>"""
STRATEGIES = pytest.mark.parametrize("strategy", ["auto", "paragraphs"])


def scored(html, **options):
    return streamx.extract(html, strategy="paragraphs", **options).text


@STRATEGIES
def test_distill_returns_the_content_in_its_own_markup(strategy):
    content = streamx.distill(PAGE, strategy=strategy)
    assert content.startswith(f'<p class="para">{PROSE[0]}</p>')
    assert "<em>October</em>" in content
    for clutter in "Harbour", "gull", "quay", "Share", "<form", "<iframe", "<img":
        assert clutter not in content


@STRATEGIES
def test_without_cleaning_the_widgets_stay_but_no_script(strategy):
    content = streamx.distill(PAGE, clean=False, strategy=strategy)
    assert '<div class="share"><a href="/share">Share this story</a></div>' in content
    assert '<form action="/letter"><input name="mail"></form>' in content
    assert '<iframe src="/map"></iframe>' in content
    assert "track" not in content
    assert "gull" not in content


@STRATEGIES
def test_images_can_be_kept(strategy):
    content = streamx.distill(PAGE, images=True, strategy=strategy)
    assert '<div class="photo"><img src="info.png"></div>' in content
    assert "Share" not in content


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [([], {}), (["--dirty"], {"clean": False}), (["--images"], {"images": True})],
)
def test_the_command_gives_the_same(flags, keywords):
    ran = run("--content", "original", "--format", "raw", *flags, stdin=PAGE.encode())
    assert ran.out.decode().strip() == streamx.distill(PAGE, **keywords)


def test_a_page_without_text_distils_to_nothing():
    assert streamx.distill("") == scored("<div><img src=a></div>") == ""


def test_commas_and_length_win_and_links_lose():
    links = "".join(f'<p><a href="/a">{each}</a></p>' for each in PROSE * 2)
    html = f"<section><div>{links}</div></section><section><div>{STORY}</div></section>"
    article = streamx.extract(html, strategy="paragraphs")
    assert (article.strategy, article.text) == ("paragraphs", "\n\n".join(PROSE))


@pytest.mark.parametrize(("names", "is_kept"), [("part", True), ("other", False)])
def test_a_weak_sibling_stays_only_if_it_is_named_like_the_winner(names, is_kept):
    html = f'<div class="part">{STORY * 4}</div><div class="{names}"><p>Postscript</p></div>'
    assert ("Postscript" in scored(html)) == is_kept


def test_long_comments_do_not_win():
    html = f'<div><p>Short, true.</p></div><div id="comments"><div>{STORY}</div></div>'
    assert scored(html) == "Short, true."


@pytest.mark.parametrize(
    "wrapper", ['<div class="sidebar-left"><h1>Ferry</h1>{}</div><p>Top</p>', "<form>{}</form>"]
)
def test_a_wrapper_around_the_whole_article_is_spared(wrapper):
    assert PROSE[1] in scored(wrapper.format(STORY))


@pytest.mark.parametrize(
    "clutter",
    [
        "<div>Advert</div>",
        '<ul><li><a href="/a">Advert for another story</a></li></ul>',
        '<div class="related">Advert for another story</div>',
        "<div>Advert for another story<input></div>",
    ],
)
def test_cleaning(clutter):
    html = f"<div>{STORY}{clutter}{STORY}</div>"
    assert "Advert" not in scored(html)
    assert "Advert" in scored(html, dirty=True)
