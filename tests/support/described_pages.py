"""Small pages for the tests of metadata and filters."""

import json
from io import BytesIO

from streamx.extractor import Extractor
from streamx.options import Options
from streamx.page import Page, Source

HEADLINE = "Mending the harbour wall"
URL = "https://www.tidings.example/stories/harbour-wall"
ENGLISH = (
    "The wall has stood against the sea for two hundred years, and in that time it has been mended "
    "only twice, so that most of the stones are still those which were laid by the first masons."
)
MORE_ENGLISH = (
    "It will take all of the summer to do the work, as the men can reach the foot of the wall "
    "only at low tide, and there are no more than four hours in a day when it is safe to be there."
)
GERMAN = (
    "Die Mauer steht seit zweihundert Jahren im Meer und ist in dieser Zeit nur zweimal "
    "ausgebessert worden, so dass die meisten Steine noch von den ersten Maurern stammen."
)
TEXT = f"<p>{ENGLISH} {MORE_ENGLISH}</p><p>{MORE_ENGLISH} {ENGLISH}</p>"


def story(head="", below="", after="", top=f"<h1>{HEADLINE}</h1>", lang="en", title=HEADLINE):
    """`below` stands between the headline and the text, and `after` follows the article."""
    return (
        f'<html lang="{lang}"><head><title>{title}</title>{head}</head><body>'
        f"<article>{top}{below}{TEXT}</article>{after}</body></html>"
    )


def meta(name, content):
    return f'<meta name="{name}" content="{content}">'


def script(data):
    text = data if isinstance(data, str) else json.dumps(data).replace("</", "<\\/")
    return f'<script type="application/ld+json">{text}</script>'


def article_node(**properties):
    return script({"@type": "NewsArticle", **properties})


def page_of(html, url=URL, crawled_at=None):
    body = BytesIO(html.encode())
    source = Source(crawled_at=crawled_at)
    return Page(body, url=url, content_type="text/html; charset=utf-8", source=source)


def record(html, url=URL, crawled_at=None, **options):
    return Extractor(Options(**options)).extract(page_of(html, url, crawled_at))
