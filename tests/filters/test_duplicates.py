import pickle

import pytest
from described_pages import ENGLISH, MORE_ENGLISH, record

from streamx import Article, Filtered
from streamx.filters import duplicates
from streamx.filters.duplicates import Deduplicator
from streamx.options import Options


def article(*paragraphs):
    return Article(text="\n\n".join(paragraphs))


@pytest.mark.parametrize("content", ["text", "markdown", "html", "original"])
@pytest.mark.parametrize(
    "repeated",
    [f"<p>{ENGLISH}</p>", f"<ul><li>{ENGLISH}</li></ul>", f"<pre>{ENGLISH}</pre>"],
)
def test_three_sightings_pass_in_every_format(content, repeated):
    options = {"select": "main", "content": content, "include": ["blocks"]}
    deduplicator = Deduplicator(Options(**options))
    own = [f"<p>Part {number} &lt;b&gt; {MORE_ENGLISH}</p>" for number in range(4)]
    *first, last = [
        deduplicator.apply(record(f"<main>{each}{repeated}</main>", **options)) for each in own
    ]
    assert all(ENGLISH in each.text for each in first)
    expected = record(f"<main>{own[-1]}</main>", **options)
    assert (last.text, last.word_count, last.blocks) == (
        expected.text,
        expected.word_count,
        expected.blocks,
    )
    assert deduplicator.dropped == 1


def test_a_fence_is_never_cut_in_markdown():
    deduplicator = Deduplicator(Options(content="markdown", dedupe_repetitions=0))
    deduplicator.apply(article("One", ENGLISH))
    fenced = article("```\nx", ENGLISH, "y\n```")
    assert deduplicator.apply(fenced).text == fenced.text


def test_short_paragraphs_are_spared():
    deduplicator = Deduplicator(Options(dedupe_min_size=len(ENGLISH), dedupe_repetitions=0))
    texts = [deduplicator.apply(article(str(number), ENGLISH)).text for number in range(3)]
    assert all(ENGLISH in text for text in texts)


def test_a_repeated_page_is_dropped_after_a_checkpoint_too():
    deduplicator = Deduplicator(Options())
    for _ in range(3):
        deduplicator.apply(article("Heading", ENGLISH))
    with pytest.raises(Filtered, match="too often"):
        pickle.loads(pickle.dumps(deduplicator)).apply(article("Heading", ENGLISH))


def test_memory_is_bounded_and_keeps_what_recurs(monkeypatch):
    monkeypatch.setattr(duplicates, "GENERATION_SIZE", 50)
    deduplicator = Deduplicator(Options())
    for number in range(1000):
        deduplicator.apply(article(f"{number} {MORE_ENGLISH}", ENGLISH))
    assert deduplicator.dropped == 997
    assert len(pickle.dumps(deduplicator)) < 2000
