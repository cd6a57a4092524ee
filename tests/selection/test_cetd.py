from math import e, log

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import BODY, HEADLINE, MENU, PARAGRAPHS, page, text_of

import streamx
from streamx.selection.density import composite_density


def test_the_check_value():
    assert composite_density(39, 1, 15, 1, 15 / 85) == pytest.approx(29.57, abs=0.005)


class Naive:
    """The paper's definitions, walked over a tree."""

    def __init__(self, html):
        self.body = lxml.html.document_fromstring(html).body
        self.share = max(self.link_chars(self.body), 1) / max(self.chars(self.body), 1)

    def runs(self, node):
        texts = [node.text, *(child.tail for child in node)]
        return [len(text.strip()) for text in texts if text and text.strip()]

    def chars(self, node):
        return sum(sum(self.runs(each)) for each in node.iter())

    def tags(self, node):
        return len(list(node.iterdescendants()))

    def link_chars(self, node):
        if node.xpath("ancestor-or-self::a"):
            return self.chars(node)
        return sum(map(self.link_chars, node))

    def link_tags(self, node):
        return sum(map(self.is_link, node.iterdescendants()))

    def is_link(self, node):
        only_links = self.link_tags(node) == self.tags(node) > 0
        return node.tag == "a" or (only_links and self.link_chars(node) == self.chars(node))

    def density(self, node):
        c, lc = self.chars(node), self.link_chars(node)
        if c == 0:
            return 0
        t, lt = max(self.tags(node), 1), max(self.link_tags(node), 1)
        base = log(c / max(c - lc, 1) * max(lc, 1) + self.share * c + e)
        return c / t * log(c / max(lc, 1) * t / lt) / log(base)

    def density_sum(self, node):
        if len(node) == 0:
            return self.density(node)
        loose = [n * log(n) / log(log(n * self.share + e)) for n in self.runs(node)]
        return sum(map(self.density, node)) + sum(loose)

    def densest(self, node):
        return max(node.iter(), key=lambda each: round(self.density_sum(each), 6))

    def words(self):
        if self.link_chars(self.body) == 0:
            return self.body.text_content().split()
        top = self.densest(self.body)
        threshold = min(map(self.density, [top, *top.xpath("ancestor::*[not(self::html)]")]))
        marked = set()

        def mark(node):
            if self.density(node) >= threshold:
                marked.update(self.densest(node).iter())
                for child in node:
                    mark(child)

        mark(self.body)
        return [
            word
            for text in self.body.xpath(".//text()")
            if (text.getparent().getparent() if text.is_tail else text.getparent()) in marked
            for word in text.split()
        ]


def _wrap(names, children):
    parts = st.tuples(st.sampled_from(names), st.lists(children, max_size=4).map("".join))
    return parts.map(lambda part: f"<{part[0]}>{part[1]}</{part[0]}>")


words = st.lists(st.sampled_from(["a", "pear", "orchard", "windfalls"]), min_size=1, max_size=12)
runs = words.map(lambda each: f" {' '.join(each)} ")
inline = runs | _wrap(["a", "span"], runs).map(lambda markup: markup.replace("  ", " "))
trees = st.recursive(inline, lambda inner: _wrap(["div", "section"], inner), max_leaves=25)
pages = st.lists(trees, min_size=1, max_size=4).map(
    lambda parts: " ".join(f"<html><body>{''.join(parts)}</body></html>".split())
)


@given(pages)
def test_counters_and_scores_match_a_walk_over_the_tree(html):
    naive = Naive(html)
    scored = streamx.density(html)
    assert len(scored) == naive.tags(naive.body) + 1
    for ours in scored:
        (node,) = naive.body.xpath(ours.path)
        assert (ours.chars, ours.tags) == (naive.chars(node), naive.tags(node))
        assert (ours.link_chars, ours.link_tags) == (naive.link_chars(node), naive.link_tags(node))
        assert ours.composite_density == pytest.approx(naive.density(node), abs=1e-3)
        assert ours.density_sum == pytest.approx(naive.density_sum(node), abs=1e-3)


@given(pages)
def test_marking_matches_a_walk_over_the_tree(html):
    assert text_of(html, strategy="cetd").split() == Naive(html).words()


def test_the_content_is_kept_without_the_menu():
    html = f"<div>{MENU}</div><div>{BODY}</div>"
    assert text_of(html, strategy="cetd").split("\n\n") == list(PARAGRAPHS)


def test_the_content_as_markdown():
    html = f"<div>{MENU}</div><div>{BODY}<h2>Pruning</h2>{BODY}</div>"
    markdown = text_of(html, strategy="cetd", content="markdown")
    assert markdown.split("\n\n") == [*PARAGRAPHS, "## Pruning", *PARAGRAPHS]


def test_the_article_strategy_leaves_out_a_ticker():
    ticker = "Breaking: the county show has been moved to the second weekend of August this year."
    html = page(f"<div>{ticker}</div><div>{MENU * 5}</div><div>{HEADLINE}{BODY}</div>")
    assert ticker in text_of(html, strategy="cetd")
    assert text_of(html, strategy="cetd-article").split("\n\n") == ["The old orchard", *PARAGRAPHS]


def test_a_page_without_links_is_kept_whole():
    assert text_of("<div>One</div><p>Two words</p>", strategy="cetd") == "One\n\nTwo words"


@pytest.mark.parametrize("strategy", ["auto", "cetd", "cetd-article", "paragraphs"])
@pytest.mark.parametrize(
    "html",
    ["", " ", "<html><body><div></div></body></html>", "<title>x", "<body><script>go()</script>"],
)
def test_a_page_without_content_gives_empty_text(html, strategy):
    found = streamx.extract(html, strategy=strategy)
    assert (found.text, found.word_count, found.density) == ("", 0, None)


def test_scored_elements_sort_and_give_their_text_and_links():
    html = page(f'<div>{BODY}<p>See <a href="map">the map</a>.</p></div>')
    scored = streamx.density(html, "https://w.example/a/", strategy="cetd-article")
    assert max(scored).text in PARAGRAPHS
    densities = [each.composite_density for each in sorted(scored)]
    assert densities == sorted(densities)
    container = max(scored, key=lambda each: each.density_sum)
    assert (container.path, container.depth) == ("/html/body/div", 1)
    assert container.links == ["https://w.example/a/map"]
    assert [each.path for each in scored if each.selected and each.depth == 1] == [container.path]
