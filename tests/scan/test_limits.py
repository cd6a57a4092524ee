import gc
import weakref

import pytest
from pages import PARAGRAPHS, article, blocks_of, text_of

import streamx


@pytest.mark.parametrize(
    ("html", "options", "reason"),
    [
        ("<div>" * 5000, {}, "too-deep"),
        ("<b><div>" + "<span>" * 8000 + "</b>" * 8000, {}, "too-deep"),
        ("<svg>" + "<g>" * 5000, {}, "too-deep"),
        ("<p>" + "word " * 1000, {"max_page_size": 1000}, "too-large"),
        ("<p>word" * 20_000, {"max_seconds": 1e-9}, "too-slow"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_page_past_a_limit_is_refused_by_name(html, options, reason):
    with pytest.raises(streamx.LimitExceeded) as refusal:
        streamx.extract(html, **options)
    assert refusal.value.reason == reason
    assert PARAGRAPHS[0] in text_of(article())


def test_a_page_within_the_depth_limit_is_read():
    assert blocks_of("<div>" * 4000 + "deep") == ["deep"]


def test_a_token_over_ten_megabytes_does_not_end_the_page():
    assert blocks_of(f"<script>{'x' * 11_000_000}</script><p>after") == ["after"]


def test_an_error_in_reading_is_raised():
    class Broken:
        def read(self, size):
            raise OSError("the disk went away")

    with pytest.raises(OSError, match="went away"):
        streamx.extract(Broken())


def test_nothing_of_a_page_waits_for_the_garbage_collector():
    class File:
        chunks = iter([article().encode()])

        def read(self, size):
            return next(self.chunks, b"")

    file = File()
    alive = weakref.ref(file)
    gc.disable()
    try:
        streamx.extract(file)
        del file
        assert alive() is None
    finally:
        gc.enable()


def test_pages_are_read_after_very_many_distinct_names():
    assert blocks_of("".join(f"<i n{number}></i>" for number in range(60_000)) + "a") == ["a"]
    assert blocks_of("<p>b") == ["b"]
