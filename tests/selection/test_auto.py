from html import escape

import orjson
import pytest
from hypothesis import given
from pages import (
    BODY,
    CORPORA,
    FOOTER,
    HEADLINE,
    MENU,
    PARAGRAPHS,
    article,
    page,
    tag_soup,
    text_of,
)

import streamx

WHOLE = "\n\n".join(PARAGRAPHS)
FIRST_HALF, SECOND_HALF = ("".join(f"<p>{p}</p>" for p in PARAGRAPHS[at : at + 2]) for at in (0, 2))
LEGAL = "".join(
    f"<p>We and our {count} partners use cookies to store information on your device, to measure "
    "our audience and to show you offers. You may withdraw your consent at any time.</p>"
    for count in range(2, 12)
)
REMARKS = [
    "My grandfather had a tree just like these, and we never did find out what it was called.",
    "Is the orchard open to visitors in the autumn? We would happily come and help with the picking.",
    "Lovely piece.",
]
COMMENTS = "".join(
    f'<div class="comment"><span class="author">reader{number}</span><p>{remark}</p>'
    '<a href="#reply">Reply</a></div>'
    for number, remark in enumerate(REMARKS)
)
TEASERS = "".join(
    f'<div class="teaser"><h3><a href="/{name}">All about {name}</a></h3>'
    f"<p>Our guide to growing {name} in a small garden, from the first year to the…</p></div>"
    for name in ("pears", "plums", "quinces")
)


def between_halves(insert):
    return article(FIRST_HALF + insert + SECOND_HALF)


LAYOUTS = {
    "plain": article(),
    "no wrappers": f"{HEADLINE}{BODY}",
    "line breaks only": "<br><br>".join(PARAGRAPHS),
    "divs only": page(f"<div>{HEADLINE}{BODY.replace('p>', 'div>')}</div>"),
    "lead in its own container": page(
        f"<div class=hero>{HEADLINE}<div><p>{PARAGRAPHS[0]}</p></div></div>"
        f"<div class=share>{MENU}</div><div class=text>{BODY.partition('</p>')[2]}</div>"
    ),
    "body split by an advert": article(
        f"<div class=part>{FIRST_HALF}</div><div class=ad>Advertisement</div>"
        f"<div class=part>{SECOND_HALF}</div>"
    ),
    "inside a form and a table": page(
        f"<form><table><tr><td>{MENU}</td><td>{HEADLINE}{BODY}</td></tr></table></form>"
    ),
    "main around article": page(f"<main><article>{HEADLINE}{BODY}</article></main>"),
    "wrapper named for its sidebar": page(f"<div class=sidebar-layout>{HEADLINE}{BODY}</div>"),
    "content mislabelled as an aside": page(f"{HEADLINE}<aside>{BODY}</aside>"),
    "aria-hidden behind a modal": page(
        f"<div aria-hidden=true>{HEADLINE}{BODY}</div><div role=dialog><p>Join our list</p></div>"
    ),
    "revealed by a script": page(f'<div style="display: none">{HEADLINE}{BODY}</div>'),
    "streamed": page(f"<main>Loading…</main><div hidden id=S:0>{HEADLINE}{BODY}</div>"),
    "only in noscript": page(f"<div id=app></div><noscript>{BODY}</noscript>"),
    "also in noscript": article(after=f"<noscript>{BODY}</noscript>"),
    "twice, for two screens": article(f"<div class=wide>{BODY}</div><div class=slim>{BODY}</div>"),
    "only in JSON-LD": page(
        "<div id=app>Loading…</div>",
        f'<script type="application/ld+json">{orjson.dumps({"articleBody": WHOLE}).decode()}</script>',
    ),
    "hidden text": between_halves(f'<div style="display:none">{LEGAL}</div><p hidden>Unseen.</p>'),
    "screen-reader label": between_halves("<h2 class=visually-hidden>Second part</h2>"),
    "long consent notice": article(before=f"<div class=cookie-notice>{LEGAL}</div>"),
    "long dialog": article(after=f"<div role=dialog><h1>Your privacy</h1>{LEGAL}</div>"),
    "consent notice inside main": page(
        f"<main><div id=consent-banner>{LEGAL}<button>Accept</button></div>{HEADLINE}{BODY}</main>"
    ),
    "consent notice under any name": article(
        before=f"<div class=x9>{LEGAL}<button>Accept all</button></div>"
    ),
    "modal by its name": article(after=f"<div class=modal>{LEGAL}</div>"),
    "page swallowed by a modal": f"<div class=modal>{HEADLINE}{BODY}",
    "share buttons": between_halves(
        "<div class=share><span>Share this:</span> <a href=/f>Facebook</a> <a href=/m>Mail</a></div>"
    ),
    "teasers": article(f"{BODY}<div class=related><h2>Related</h2>{TEASERS}</div>"),
    "teasers in the middle": between_halves(f"<aside>{TEASERS}</aside>"),
    "one linked teaser": between_halves(
        "<p>Read more: <a href=/x>Why the county's cider makers are worried this year</a></p>"
    ),
    "newsletter box": between_halves(
        "<div class=newsletter><p>Get our best stories in your inbox every week. Sign up now!</p>"
        "<form><input><button>Subscribe</button></form></div>"
    ),
    "slideshow": article(
        "<div class=slideshow>"
        + "".join(
            f"<p>Photo {n} of 4: pickers at work among the old trees last autumn.</p>"
            for n in range(4)
        )
        + f"</div>{BODY}"
    ),
    "comments": article(after=f"<section id=comments><h2>3 comments</h2>{COMMENTS}</section>"),
    "many comments": article(after=f"<div id=comments>{COMMENTS * 12}</div>"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_article_comes_out_whole_once_and_alone(layout):
    assert text_of(LAYOUTS[layout]) == WHOLE


@pytest.mark.parametrize(
    ("insert", "expected"),
    [
        ("<ul><li>Saw</li><li>Knife</li></ul>", "- Saw\n- Knife"),
        ("<h2>Tools</h2><ol><li>Cut</li><li>Seal</li></ol>", "Tools\n\n1. Cut\n2. Seal"),
        ("<table><tr><th>Year<th>Crates<tr><td>2024<td>31</table>", "Year | Crates\n2024 | 31"),
        ("<h1>Part two</h1>", "Part two"),
        (
            "<aside class=admonition><p>Never prune in a frost.</p></aside>",
            "Never prune in a frost.",
        ),
        (
            "<div class=cookie-recipe><p>Bake the cookies until brown.</p></div>",
            "Bake the cookies until brown.",
        ),
        ("<p class=date>We open on 3 May.</p>", "We open on 3 May."),
        ("<pre>x = 1</pre>", "x = 1"),
        ("<blockquote>Never again.</blockquote>", "Never again."),
        ("<p>Yes.</p>", "Yes."),
        ("<p>See <a href=/m>the map of the trees</a>.</p>", "See the map of the trees."),
        ("<h2 id=comments-on-cookies>On cookies</h2>", "On cookies"),
        ("<details><summary>Why?</summary><p>Frost.</p></details>", "Why?\n\nFrost."),
        ('<p class="hidden md:block">Wide screens show this.</p>', "Wide screens show this."),
    ],
)
def test_short_parts_of_the_body_stay(insert, expected):
    assert f"{PARAGRAPHS[1]}\n\n{expected}\n\n{PARAGRAPHS[2]}" in text_of(between_halves(insert))


def test_a_short_list_at_the_end_stays():
    html = article(f"{BODY}<h2>Bring</h2><ul><li>Boots</li><li>Gloves</li><li>A ladder</li></ul>")
    assert text_of(html).endswith("Bring\n\n- Boots\n- Gloves\n- A ladder")


@pytest.mark.parametrize(
    "around",
    [
        "",
        f"<div hidden>{LEGAL}</div>",
        f"<div class=gdpr>{LEGAL}</div>",
        f"<div id=comments>{COMMENTS}</div>",
        f"<div class=sidebar>{TEASERS}</div>",
    ],
    ids=lambda markup: markup[:20],
)
def test_a_page_of_two_sentences(around):
    notice = "The gate is locked on Monday. Please use the lane instead."
    assert text_of(article(f"<p>{notice}</p>", after=around)) == notice


@pytest.mark.parametrize("html", ["Hello", "<p>Hello</p>", "<h1>Hello</h1>"])
def test_a_page_of_one_word(html):
    assert text_of(html) == "Hello"


def test_a_shell_for_scripts_has_no_content():
    notice = "<noscript>You need to enable JavaScript to run this app.</noscript>"
    found = streamx.extract(f"<nav>{MENU}</nav>{notice}<div id=root></div>{FOOTER}")
    assert (found.text, found.confidence) == ("", 0)


def test_comments_are_returned_apart():
    found = streamx.extract(LAYOUTS["comments"], include=["comments"])
    assert (found.text, found.comments) == (WHOLE, "\n\n".join(REMARKS))


def test_a_thread_keeps_every_post():
    text = text_of(page(f"<div>{HEADLINE}{COMMENTS}</div>"))
    assert all(text.count(remark) == 1 for remark in REMARKS)
    assert "Reply" not in text


def test_posts_are_recovered_from_preloaded_json():
    topic = {"post_stream": {"posts": [{"cooked": f"<p>{each}</p>"} for each in PARAGRAPHS]}}
    payload = orjson.dumps({"topic_7": orjson.dumps(topic).decode()}).decode()
    assert text_of(f'<div hidden data-preloaded="{escape(payload)}"></div>') == WHOLE


def test_removed_text_does_not_come_back_from_json_ld():
    declared = orjson.dumps({"articleBody": WHOLE}).decode()
    html = page(
        f"<p>{PARAGRAPHS[0]}</p><div>{BODY}</div>",
        f'<script type="application/ld+json">{declared}</script>',
    )
    assert text_of(html, remove="div") == PARAGRAPHS[0]


def test_a_page_too_long_to_score_keeps_its_plain_text():
    found = streamx.extract(article("".join(f"<p>Line {n}.</p>" for n in range(21_000))))
    assert found.text.split("\n\n")[1:] == [f"Line {n}." for n in range(21_000)]


def test_an_accordion_keeps_its_questions():
    items = "".join(
        f"<div class=accordion><button>Why {number}?</button><div hidden><p>{answer}</p></div></div>"
        for number, answer in enumerate(PARAGRAPHS)
    )
    assert f"Why 1?\n\n{PARAGRAPHS[1]}" in text_of(page(f"<main>{HEADLINE}{items}</main>"))


def test_captions_come_with_their_images():
    html = between_halves(
        "<figure><img src=a.jpg><figcaption>The oldest tree.</figcaption></figure>"
    )
    assert "oldest tree" not in text_of(html, content="markdown")
    assert "oldest tree" in text_of(html, content="markdown", images=True)


def test_a_refrain_is_not_a_copy():
    refrain = "<p>And the apples fall, and the apples fall, and nobody gathers them in at all.</p>"
    assert text_of(article(FIRST_HALF + refrain + SECOND_HALF + refrain)).count("gathers") == 2


def test_favor_orders_the_amount_of_text():
    html = between_halves("<p class=byline>Pictures by our own correspondent</p>")
    precise, balanced, generous = (
        set(text_of(html, favor=favor).split("\n\n"))
        for favor in ("precision", "balance", "recall")
    )
    assert precise <= balanced < generous


@pytest.mark.parametrize(
    ("option", "markup"),
    [("remove_exact", "<aside>{}</aside>"), ("remove_partial", "<div class=share>{}</div>")],
)
def test_clutter_removal_can_be_turned_off(option, markup):
    html = between_halves(markup.format("<a href=/x>Tell a friend</a>"))
    assert "Tell a friend" not in text_of(html)
    assert "Tell a friend" in text_of(html, **{option: False})


GOLDS = [orjson.loads(line) for line in (CORPORA / "sample.gold.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("gold", GOLDS, ids=lambda gold: gold["file"])
def test_each_kind_of_page(gold):
    found = streamx.extract((CORPORA / gold["file"]).read_bytes(), gold["url"])
    assert all(part in found.text for part in gold["text"].split("\n\n") if len(part) > 60)
    assert "©" not in found.text
    assert 0.5 < found.confidence <= 1


@pytest.mark.parametrize("kind", ["article", "forum", "documentation", "listing"])
def test_page_types(kind):
    gold = next(each for each in GOLDS if each["type"] == kind)
    assert streamx.extract((CORPORA / gold["file"]).read_bytes(), gold["url"]).page_type == kind


@given(tag_soup)
def test_the_choice_is_the_same_for_every_kind_of_output(soup):
    html = between_halves(soup)
    plain, marked = (streamx.extract(html, content=each) for each in ("text", "markdown"))
    assert (plain.word_count, plain.confidence) == (marked.word_count, marked.confidence)
