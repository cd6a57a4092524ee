import inspect
import pickle

import pytest
from described_pages import ENGLISH, MORE_ENGLISH

from streamx import UsageError
from streamx.integrations.curator import StreamxExtractor

COMMON = "the has for and in that it been only so of are which were by will to as at a is there be"
STOP_WORDS = frozenset(COMMON.split())
KEYWORDS = "Granite mortar trowel scaffold discount bargain shipping wholesale."
COMMENT = "It is the best of the walls in the county, and there is a lot to be said for it."


def page(*paragraphs, after=""):
    return f"<main>{''.join(f'<p>{each}</p>' for each in paragraphs)}</main>{after}"


def paragraphs(html, language="ENGLISH", **settings):
    return StreamxExtractor(select="main", **settings).extract_text(html, STOP_WORDS, language)


def test_the_constructor_has_curators_parameters():
    parameters = inspect.signature(StreamxExtractor).parameters.values()
    assert [(each.name, each.default) for each in parameters][:-1] == [
        ("required_stopword_density", 0.32),
        ("min_extracted_size", 250),
        ("min_extracted_comm_size", 1),
        ("min_output_size", 1),
        ("min_output_comm_size", 1),
        ("max_tree_size", None),
        ("min_duplcheck_size", 100),
        ("max_repetitions", 2),
    ]


def test_required_stopword_density():
    html = page(ENGLISH, KEYWORDS)
    assert paragraphs(html) == [ENGLISH]
    assert paragraphs(html, required_stopword_density=0) == [ENGLISH, KEYWORDS]
    assert paragraphs(html, required_stopword_density=0.99) is None


def test_words_are_matched_exactly():
    assert paragraphs(page("The THE the,")) is None


@pytest.mark.parametrize("language", ["THAI", "CHINESE", "JAPANESE", "KOREAN"])
def test_languages_without_spaces_bypass_the_density(language):
    assert paragraphs(page("港の壁を直す。"), language) == ["港の壁を直す。"]


def test_sizes():
    assert paragraphs("") is None
    assert paragraphs(page(ENGLISH), min_output_size=1000) is None
    assert paragraphs(page(ENGLISH), min_extracted_size=1000) == [ENGLISH]
    assert paragraphs(page(ENGLISH, MORE_ENGLISH), max_tree_size=2) == [ENGLISH, MORE_ENGLISH]
    assert paragraphs(page(ENGLISH, MORE_ENGLISH), max_tree_size=1) is None


@pytest.mark.parametrize(
    ("settings", "is_kept"),
    [
        ({}, True),
        ({"min_output_size": 5000}, True),
        ({"min_output_size": 5000, "min_output_comm_size": 5000}, False),
        ({"min_extracted_comm_size": 5000}, False),
        ({"include_comments": False}, False),
    ],
)
def test_comments(settings, is_kept):
    comments = f'<section id="comments"><div class="comment"><p>{COMMENT}</p></div></section>'
    html = page(*[f"{number}. {ENGLISH}" for number in range(4)], after=comments)
    found = StreamxExtractor(**settings).extract_text(html, STOP_WORDS, "ENGLISH")
    assert (COMMENT in (found or [])) == is_kept


@pytest.mark.parametrize(
    ("settings", "passed"),
    [
        ({}, 3),
        ({"max_repetitions": 0}, 1),
        ({"min_duplcheck_size": 500}, 5),
        ({"deduplicate": False}, 5),
    ],
)
def test_duplicates_are_dropped_by_default(settings, passed):
    extractor = StreamxExtractor(select="main", **settings)
    results = []
    for _ in range(5):
        results.append(extractor.extract_text(page(ENGLISH), STOP_WORDS, "ENGLISH"))
        extractor = pickle.loads(pickle.dumps(extractor))
    assert results == [[ENGLISH]] * passed + [None] * (5 - passed)


def test_trafilaturas_keywords():
    html = page(f'{ENGLISH} <a href="/more">More</a>')
    settings = {
        "include_links": True,
        "url": "https://a.example/",
        "favor_recall": True,
        "fast": True,
    }
    assert paragraphs(html, **settings) == [f"{ENGLISH} [More](https://a.example/more)"]
    assert paragraphs(html, target_language="de") is None
    with pytest.raises(UsageError, match="prune_xpath"):
        StreamxExtractor(prune_xpath="//p")
