"""libxml2's tree is not a browser's. html5lib's is, and serves as the oracle."""

import pytest
from pages import BODY, FOOTER, HEADLINE, MENU, PARAGRAPHS, article, text_of

import streamx

STORY = HEADLINE + BODY
BAD_NESTING = {
    **{
        f"dropped end of {name}": f"<{name}><div>{MENU}</{name}>{STORY}"
        for name in ("nav", "header", "footer", "aside", "span", "li", "a", "button", "form")
    },
    "dropped end of a hidden label": f"<span hidden><div>Skip</span></div>{STORY}",
    **{
        f"{name} left in the head": f"<title>Orchard</title><{name}>{STORY}</{name}>"
        for name in ("main", "article", "header", "section", "my-story")
    },
    "text after the body": f"<body>{MENU}</body>{STORY}</html>",
    "text after the root": f"<body>{MENU}</body></html>{STORY}",
    **{
        f"{name} is void": f"<nav>{MENU}</nav><div><{name}>{STORY}</div>"
        for name in ("embed", "source", "wbr", "track")
    },
    "paragraphs in an svg": f"<svg><path>{STORY}",
    "unclosed title in an svg": f"<nav>{MENU}</nav><svg><title>Icon</svg>{STORY}",
    "section in a paragraph": f"<p>Menu<section>{STORY}</section>",
    "item in an item": f"<ul><li><span><a href=/>Home</a><li><a href=/a>About</a></ul>{STORY}",
    "head in the body": f"<head><div>{MENU}</div><title>Orchard</title></head>{STORY}",
    "noscript and template": f"<noscript><p>No script</p></noscript><template>x</template>{STORY}",
    "markup as text": f"<textarea><p>Draft</p></textarea><iframe><p>Frame</p></iframe>{STORY}",
    "hundreds of unclosed tags": f"<nav>{MENU}</nav>{HEADLINE}{'<font>' * 600}{BODY}",
}


@pytest.mark.parametrize("strategy", ["auto", "cetd"])
@pytest.mark.parametrize("kind", BAD_NESTING)
def test_the_article_survives(kind, strategy):
    html = BAD_NESTING[kind] + FOOTER
    ours, oracle = (text_of(html, strategy=strategy, parser=each) for each in ("lxml", "html5lib"))
    kept = [paragraph for paragraph in PARAGRAPHS if paragraph in ours]
    assert kept == PARAGRAPHS
    assert "<p>" not in ours
    assert all(paragraph in ours for paragraph in oracle.split("\n\n") if len(paragraph) > 80)


def test_the_parsers_agree_on_a_well_formed_page():
    assert streamx.extract(article(), parser="html5lib") == streamx.extract(article())


def test_a_title_in_the_body_still_counts():
    assert streamx.extract(f"<head><div>x</div><title>Orchard</title>{BODY}").title == "Orchard"
