import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from io import BytesIO, StringIO

import pytest
from pages import CORPORA, article

import streamx
from streamx.options import OptionKeywords, Options


def test_text_bytes_and_files_give_the_same_article():
    html = article()
    expected = streamx.extract(html)
    assert expected.title == "The old orchard"
    for same in (html.encode(), bytearray(html.encode()), BytesIO(html.encode())):
        assert streamx.extract(same) == expected


@pytest.mark.parametrize("wrong", [StringIO("<p>"), None, CORPORA / "article.html"])
def test_other_inputs_are_refused(wrong):
    with pytest.raises(TypeError, match="str, bytes or a binary file"):
        streamx.extract(wrong)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"strategy": "best"}, "strategy must be one of auto, cetd"),
        ({"include": "links"}, "an extra field must be one of"),
        ({"max_depth": 0}, "max_depth must be above 0"),
        ({"links": True}, "links need content markdown"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(streamx.UsageError, match=message):
        streamx.extract("", **options)


def test_the_keywords_are_the_options():
    assert OptionKeywords.__annotations__ == {each.name: each.type for each in fields(Options)}


def test_threads_get_the_same_articles_and_no_signal_handler_is_set():
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGALRM)]
    pages = [path.read_bytes() for path in sorted(CORPORA.glob("*.html"))] * 10
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(streamx.extract, pages)) == list(map(streamx.extract, pages))
    assert handlers == [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGALRM)]
