"""Generated small pages, made of the corpus's own lines.

Public corpora hold big commercial pages. A model that saw only those stumbles on a notice of two
sentences or a page without class names, which crawls are full of.
"""

from collections.abc import Callable, Sequence
from html import escape, unescape
from random import Random

from bench.corpus import Sample
from bench.training.examples import GENERATED, Example
from streamx.scan import flags

_CONTAINERS = [
    *["article", "article", "main", "div", "section", "div id=content", "div class=post"],
    *["div class=entry-content", "div class=page", "div class=text", "td"],
]
_SHORT = 40


class _Lines:
    """The corpus's text, by what it was."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.paragraphs: list[str] = []
        self.short: list[str] = []
        self.headings: list[str] = []
        self.links: list[str] = []
        self.footers: list[str] = []
        for example in examples:
            for row, label in zip(example.rows, example.labels, strict=True):
                block = example.view.blocks[row]
                size, state = len(block.text), block.holder.flags
                if label > 0.9 and state & flags.HEADING:
                    self.headings.append(block.text)
                elif label > 0.9 and not block.link_chars and size < 400:
                    (self.short if size < _SHORT else self.paragraphs).append(block.text)
                elif label < 0.1 and block.link_chars and size < _SHORT:
                    self.links.append(block.text)
                elif label < 0.1 and state & flags.FOOTER and size < 200:
                    self.footers.append(block.text)


class _Page:
    def __init__(self, lines: _Lines, random: Random) -> None:
        self._lines = lines
        self._random = random
        self.gold: list[str] = []

    def html(self, is_thread: bool) -> str:
        title = self._line(self._lines.headings)
        body = self._thread() if is_thread else self._body()
        headline = self._maybe(0.9, lambda: f"<h1>{title}</h1>")
        lead = self._maybe(0.15, lambda: f"<div>{self._paragraph()}</div>")
        after = "" if is_thread else self._maybe(0.5, self._insert)
        comments = "" if is_thread else self._maybe(0.25, self._comments)
        main = self._random.choice(
            [
                self._wrap(headline + lead + body + after),
                self._wrap(headline + lead + self._wrap(body) + after),
                self._wrap(headline + lead + body) + after,
                headline + lead + body + after,
            ]
        )
        return (
            f"<title>{title} | {self._line(self._lines.links)}</title>"
            f"{self._maybe(0.9, self._menu)}{main}{comments}"
            f"{self._maybe(0.25, self._sidebar)}{self._maybe(0.9, self._footer)}"
        )

    def _line(self, pool: list[str]) -> str:
        return escape(self._random.choice(pool or self._lines.paragraphs))

    def _content(self, pool: list[str]) -> str:
        self.gold.append(self._line(pool))
        return self.gold[-1]

    def _maybe(self, chance: float, make: Callable[[], str]) -> str:
        return make() if self._random.random() < chance else ""

    def _some(self, fewest: int, most: int, make: Callable[[], str]) -> str:
        return "".join(make() for _ in range(self._random.randint(fewest, most)))

    def _wrap(self, markup: str, *openings: str) -> str:
        opening = self._random.choice(openings or _CONTAINERS)
        return f"<{opening}>{markup}</{opening.split()[0]}>"

    def _links(self, fewest: int = 2, most: int = 6) -> str:
        return self._some(fewest, most, lambda: f"<a href=/>{self._line(self._lines.links)}</a> ")

    def _paragraph(self) -> str:
        return self._wrap(self._content(self._lines.paragraphs), "p", "p", "p", "p", "div")

    def _short(self, *openings: str) -> str:
        return self._wrap(self._content(self._lines.short), *openings)

    def _body(self) -> str:
        return self._paragraph() + self._some(0, self._random.choice([1, 4, 8]), self._part)

    def _part(self) -> str:
        lines = self._lines
        makers: list[Callable[[], str]] = [
            *[self._paragraph] * 7,
            lambda: self._wrap(self._content(lines.headings), "h2", "h3") + self._part(),
            lambda: self._wrap(self._content(lines.headings), "h2", "h3") + self._paragraph(),
            lambda: self._wrap(self._some(2, 5, lambda: self._short("li")), "ul", "ol"),
            lambda: self._wrap(self._some(2, 4, self._row), "table"),
            lambda: self._short("p", "div", "pre", "blockquote"),
            lambda: f"{self._content(lines.short)}<br>{self._content(lines.short)}<hr>",
            lambda: self._wrap(self._paragraph() + self._part(), "div", "section"),
            lambda: self._maybe(0.7, self._insert) + self._paragraph(),
        ]
        return self._random.choice(makers)()

    def _row(self) -> str:
        return f"<tr>{self._short('td')}{self._short('td')}</tr>"

    def _thread(self) -> str:
        name = self._random.choice(["post", "comment", "message", "reply"])

        def post() -> str:
            text = self._paragraph() if self._random.random() < 0.8 else self._short("p")
            return (
                f"<div class={name}><div class=user>{self._links(1, 1)}</div>"
                f"<div class={name}-body>{text}</div><div>{self._links(1, 3)}</div></div>"
            )

        return self._some(3, 7, post)

    def _comments(self) -> str:
        def comment() -> str:
            author, text = self._line(self._lines.links), self._line(self._lines.paragraphs)
            return (
                f"<div class=comment><span class=author>{author}</span>"
                f"<p>{text}</p>{self._links(0, 1)}</div>"
            )

        all_of_them = self._some(1, self._random.choice([3, 20]), comment)
        return self._wrap(all_of_them, "div id=comments", "section class=comments")

    def _teaser(self) -> str:
        text = self._line(self._lines.paragraphs)[:140] + self._random.choice(["", "…"])
        return f"<div><h3><a href=/>{self._line(self._lines.headings)}</a></h3><p>{text}</p></div>"

    def _insert(self) -> str:
        heading = f"<h2>{self._line(self._lines.links)}</h2>"
        related = "aside", "div class=related", "section class=related-posts", "div class=teasers"
        return self._random.choice(
            [
                self._wrap(self._links(), "div class=share", "div class=tags", "div class=social"),
                self._wrap(heading + self._some(2, 4, self._teaser), *related),
                self._wrap(self._line(self._lines.links), "div class=ad", "div class=advert"),
                f"<div class=newsletter><p>{self._line(self._lines.footers)}</p><input></div>",
            ]
        )

    def _sidebar(self) -> str:
        makers = [self._teaser, lambda: f"<p>{self._line(self._lines.paragraphs)}</p>", self._links]
        content = self._some(1, 4, self._random.choice(makers))
        return self._wrap(content, "aside", "div class=sidebar", "div id=sidebar")

    def _menu(self) -> str:
        return self._wrap(self._links(), "nav", "header", "div", "div class=menu", "div id=top")

    def _footer(self) -> str:
        content = f"{self._line(self._lines.footers)} {self._links(0, 3)}"
        return self._wrap(
            content, "footer", "div id=footer", "div class=footer", "div class=bottom"
        )


def generate(examples: Sequence[Example], count: int, seed: int) -> list[Sample]:
    lines, random = _Lines(examples), Random(seed)
    samples = []
    for number in range(count if lines.paragraphs else 0):
        page, is_thread = _Page(lines, random), number % 8 == 0
        html = page.html(is_thread).encode(errors="replace")
        gold = {
            "id": f"generated-{number}",
            "type": "forum" if is_thread else "article",
            "text": unescape("\n".join(page.gold)),
        }
        samples.append(Sample(GENERATED, gold, html, None, "text/html; charset=utf-8", None))
    return samples
