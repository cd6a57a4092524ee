"""Pages and rule files for the tests of rules and site extractors."""

from io import BytesIO
from textwrap import dedent

from streamx.extractor import Extractor
from streamx.options import Options
from streamx.page import Page

URL = "https://www.harbour.example/news/2024/ferry-returns"
PARAGRAPHS = [
    "The island ferry sailed again on Monday, nine weeks after a storm tore its ramp from the quay"
    " and left four hundred residents to depend on a borrowed fishing boat.",
    "Engineers rebuilt the ramp with steel from the mainland, and tested it for three days with"
    " lorries full of gravel before the harbour master would sign the papers.",
    "Shopkeepers, who had rationed flour and lamp oil since January, met the first sailing with a"
    " brass band, although the rain kept most of the audience indoors.",
    "The council has asked the government to pay for a second ramp, so that one bad night can never"
    " again cut the island off for a whole winter.",
]
SLIDES = "".join(
    f'<div class="slide"><img src="/{n}.jpg"><p class="caption">Photo {n} of 9: volunteers carry'
    f" crates along the pier during the closure. Credit: Harbour Times</p></div>"
    for n in range(1, 10)
)


def story(paragraphs=PARAGRAPHS, inside="", headline="Ferry returns", classes="story-body"):
    body = "".join(f"<p>{text}</p>" for text in paragraphs)
    return f"""<!doctype html><html lang="en"><head><title>{headline} | Harbour Times</title>
<meta property="og:title" content="{headline}">
<meta name="keywords" content="ferry, storm,island">
<script type="application/ld+json">{{"@type": "NewsArticle", "headline": "{headline}",
"datePublished": "2024-03-04T09:30:00Z", "author": {{"@type": "Person", "name": "Ida Marsh"}}}}
</script></head><body>
<nav><a href="/">Home</a> <a href="/news">News</a> <a href="/sport">Sport</a></nav>
<main><article><header><h1>{headline}</h1><span class="byline">By Ida Marsh</span></header>
<div class="{classes}">{inside}{body}</div></article></main>
<aside class="sidebar"><p><a href="/a">Tide tables for March</a></p></aside>
<footer><p>© Harbour Times. All rights reserved.</p></footer></body></html>"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def records(html, url=URL, **options):
    page = Page(BytesIO(html.encode()), url=url, content_type="text/html; charset=utf-8")
    return Extractor(Options(**options)).extract_all(page)
