import pytest
from rule_pages import PARAGRAPHS

import streamx
from streamx.api import as_page
from streamx.options import Options
from streamx.render.text import render_text
from streamx.rules.builtin import refine
from streamx.scan.scanner import scan
from streamx.selection.spans import Selection, whole

BODY = "".join(f"<p>{text}</p>" for text in PARAGRAPHS)
TEXT = "\n\n".join(PARAGRAPHS)


def refined(html, host="a.example", missed=(), confidence=0.9):
    """Starts from a selection of every block but those in `missed`, whatever the model would do."""
    outline = scan(as_page(html, None), Options()).outline
    spans = [whole(block) for block in outline.blocks if block.text not in missed]
    selection = Selection(outline, spans, "auto")
    selection.page_type, selection.confidence = "article", confidence
    refine(selection, host)
    return selection.strategy, render_text(outline, selection.spans)


@pytest.mark.parametrize(
    ("name", "host", "body", "clutter"),
    [
        ("bbc", "bbc.co.uk", "data-component=text-block", "data-component=links-block"),
        ("cbc", "cbc.ca", "class=storyWrapper", "class=similarLinks"),
        ("cnn", "edition.cnn.com", "class=article__content", "class=related-content"),
        ("mediawiki", "a.example", "id=mw-content-text", "class=navbox"),
        ("stack-exchange", "a.example", "class='s-prose js-post-body'", "class=js-post-notice"),
        ("discourse", "a.example", "class=crawler-post", "class=post-likes"),
        ("xenforo", "a.example", "class=bbWrapper", "class=bbCodeBlock-expandLink"),
        ("substack", "a.example", "class=available-content", "class=subscription-widget-wrap"),
        ("blog", "a.example", "class=entry-content", "class=sharedaddy"),
    ],
)
def test_a_platforms_clutter_goes(name, host, body, clutter):
    assert refined(f"<div {body}>{BODY}<div {clutter}>Clutter</div></div>", host) == (name, TEXT)


def test_a_sites_markup_counts_only_on_its_host():
    html = f"<div class=storyWrapper>{BODY}<p class=similarLinks>Kept</div>"
    assert refined(html, "notcbc.ca") == ("auto", f"{TEXT}\n\nKept")


def test_a_forum_gives_every_post_and_nothing_between():
    post = "<p>Member since 2019</p><div class=bbWrapper>{}</div>".format
    html = post(BODY) + post("Thanks!<p hidden>Spam</p><button>Like</button>")
    assert refined(html, missed=["Thanks!", "Spam", "Like"]) == ("xenforo", f"{TEXT}\n\nThanks!")
    assert refined(html.replace("bbWrapper", "ipsType_richText"))[0] == "invision"


def test_an_article_with_forum_posts_below_it_is_left_alone():
    strategy, text = refined(f"{BODY}<div class=bbWrapper>Nice.</div>")
    assert (strategy, text) == ("auto", f"{TEXT}\n\nNice.")


def test_clutter_inside_a_sentence_leaves_the_sentence():
    html = "<div id=mw-content-text><p><span class=mw-cite-backlink>^ a b</span> Marsh, 2024.</div>"
    assert refined(html) == ("mediawiki", "Marsh, 2024.")


def test_news_markup_is_named_only_where_it_mends_a_doubtful_result():
    html = f"<p>Teaser</p><div itemprop=articleBody>{BODY}</div>"
    assert refined(html)[0] == "auto"
    assert refined(html, missed=PARAGRAPHS) == ("auto", "Teaser")
    assert refined(html, missed=PARAGRAPHS, confidence=0.3) == ("news", f"Teaser\n\n{TEXT}")


def test_the_record_names_a_built_in_and_keeps_the_models_judgement():
    html = f"<h1>Ferry</h1><div id=mw-content-text>{BODY}</div>"
    general = streamx.extract(html, site_extractors=False)
    article = streamx.extract(html)
    assert (general.strategy, article.strategy) == ("auto", "mediawiki")
    assert (article.page_type, article.confidence) == (general.page_type, general.confidence)
    assert streamx.extract(html, remove_exact=False).strategy == "auto"
    assert streamx.extract(html, strategy="cetd").strategy == "cetd"
