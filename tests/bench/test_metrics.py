import gzip

import pytest
from pages import BODY, CORPORA, PARAGRAPHS, article, outline_of

from bench import corpus, metrics, pack
from bench.training import labels


def test_word_f1():
    assert metrics.word_f1("A b, c d", "a b e") == pytest.approx(2 * 2 / 7)
    assert (metrics.word_f1("", ""), metrics.word_f1("a", "")) == (1, 0)


def test_shingle_f1_averages_precision_and_recall_first():
    golds = [{"text": "a b c d e"}, {"text": "f g h i"}]
    assert metrics.score(["a b c d", "f g h i"], golds) == pytest.approx(2 * 0.75 / 1.75)


def test_snippet_f1():
    gold = {"with": ["one  two", "three"], "without": ["menu", "footer"]}
    assert metrics.score(["one\ntwo menu"], [gold]) == 0.5


def test_labels_mark_one_copy_of_the_gold_text():
    blocks = outline_of(article(f"<h2>Pigs</h2>{BODY}<div>{PARAGRAPHS[0]}</div>")).blocks
    marks = labels.from_text(blocks, "\n".join(["Pigs", *PARAGRAPHS]))
    marked = [block.text for block, mark in zip(blocks, marks, strict=True) if mark]
    assert marked == ["Pigs", *PARAGRAPHS]


def test_the_sample_archive_holds_the_sample_pages():
    packed = pack.pack(CORPORA / "sample.gold.jsonl")
    assert gzip.decompress(packed) == gzip.decompress((CORPORA / "sample.warc.gz").read_bytes())
    assert len(corpus.load(CORPORA)) == len(list(CORPORA.glob("*.html")))
