import pytest
from rendering import markdown, read_back, render, tree

IMAGE = '<img src="a.jpg" alt="A [big] boat">'
URL = "https://example.org/guide/a.jpg"


def sources(html):
    found = read_back(html, images=True).xpath(".//img/@src")
    assert tree(render(html, "html", images=True)).xpath(".//img/@src") == found
    return found


def between(html):
    return f"<article><p>Before it.</p>{html}<p>After it.</p></article>"


def test_images_are_kept_only_when_asked_for():
    html = f'<p>See <a href="/b">{IMAGE}</a> here</p>'
    assert markdown(html) == "See here"
    linked = f"See [![A \\[big\\] boat]({URL})](https://example.org/b) here"
    assert markdown(html, images=True, links=True) == linked


@pytest.mark.parametrize(
    "image",
    [
        '<img src="data:image/gif;base64,R0lG" data-src="a.jpg">',
        '<img src="/blur.jpg" data-lazy-src="a.jpg">',
        '<img src="/blank.gif" data-srcset="s.jpg 90w, a.jpg 800w,m.jpg 300w">',
        '<img srcset="s.jpg, a.jpg 2x">',
        '<picture><source srcset="a.jpg"><img alt=""></picture>',
        '<img data-src="a.jpg"><noscript><img src="a.jpg"></noscript>',
        '<img src="data:,"><noscript><img src="a.jpg"></noscript>',
        f'<figure>{IMAGE}<figcaption class="drop">Credit</figcaption></figure>',
    ],
)
def test_the_real_source_comes_out_once(image):
    assert sources(between(image)) == [URL]


@pytest.mark.parametrize(
    "image",
    [
        '<img src="t.gif" width="1" height="1">',
        '<img src="t.gif" style="width: 1px; height: 1px">',
        '<img src="a.jpg" hidden>',
        f'<div style="display:none">{IMAGE}</div>',
        f'<div class="share-buttons">{IMAGE}</div>',
        f'<div class="drop">{IMAGE}<p>Another story</p></div>',
        '<img src="javascript:go()">',
        '<img class="avatar" src="me.png">',
        "<img>",
    ],
)
def test_other_images_stay_out(image):
    assert sources(between(image)) == []


def test_images_at_the_ends_of_the_content_but_not_around_it():
    html = f"""<header><img src="logo.png"></header><article>{IMAGE}<p>One.</p><p>Two.</p>{IMAGE}
        </article><div><img src="badge.png"></div>"""
    assert sources(html) == [URL, URL]


def test_an_image_keeps_its_cell():
    html = f"<table><tr><th>a<th>b<tr><td>{IMAGE}<td>c</table>"
    assert read_back(html, images=True).xpath(".//td[1]/img/@src") == [URL]
