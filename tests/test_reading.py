import io
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from archives import crawl, html, numbers_of, sentence

import streamx


def test_paths_folders_and_files(tmp_path):
    path = tmp_path / "a.warc.gz"
    path.write_bytes(crawl(range(3)))
    articles = list(streamx.read(path))
    assert numbers_of(articles) == [0, 1, 2]
    assert list(streamx.read(str(tmp_path))) == articles
    with path.open("rb") as file:
        assert list(streamx.read(file)) == articles
        assert not file.closed


def test_a_page_with_its_url_and_options():
    (article,) = streamx.read(io.BytesIO(html()), url="https://example.com/a", strategy="cetd")
    assert (article.url, article.strategy) == ("https://example.com/a", "cetd")
    assert article.text == sentence(0)


def test_reading_is_lazy():
    file = io.BytesIO(crawl(range(3000), "plain"))
    articles = streamx.read(file)
    assert file.tell() == 0
    next(articles)
    assert file.tell() < len(file.getvalue()) / 2


def test_damage_warns_and_costs_no_intact_page():
    with pytest.warns(streamx.SkipWarning, match="offset") as caught:
        articles = list(streamx.read(io.BytesIO(b"junk" + crawl([0]) + b"junk" + crawl([1]))))
    assert numbers_of(articles) == [0, 1]
    assert [warning.filename for warning in caught] == [__file__] * 2


def test_an_input_that_gives_nothing_raises(tmp_path):
    with pytest.raises(streamx.InputError, match="absent: No such file"):
        list(streamx.read(tmp_path / "absent"))
    with pytest.raises(streamx.InputError, match="PDF"):
        list(streamx.read(io.BytesIO(b"%PDF-1.7")))


@pytest.mark.parametrize("source", [html(), io.StringIO("<p>text</p>")])
def test_a_wrong_call_raises_at_once(source):
    with pytest.raises(streamx.UsageError, match="binary file"):
        streamx.read(source)


def test_threads_read_side_by_side(monkeypatch):
    monkeypatch.delattr(signal, "signal")
    with ThreadPoolExecutor(4) as threads:
        found = threads.map(
            lambda n: numbers_of(streamx.read(io.BytesIO(crawl(range(n))))), [40] * 4
        )
    assert list(found) == [list(range(40))] * 4
