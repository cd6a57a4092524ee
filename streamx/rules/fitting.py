"""The selectors of a `document` field that come closest to the text chosen on sample pages.

A rule is judged by its mean F1 against that text, counted in characters, less a little for each
selector by its risk. So a rule stays short, and prefers names that other pages are likely to share.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, compress, islice
from operator import mul
from statistics import fmean

from streamx.rules.naming import Name, is_slideshow, names_of
from streamx.rules.recording import Node, Recording
from streamx.selection.spans import Selection

_PROSE = "p, h2, h3, h4, h5, h6, ul, ol, dl, pre, blockquote, table"
# What a choice must gain in F1. Other pages will have headings and lists, even if these have none.
_CONTENT_COSTS = {_PROSE: 0.0, None: 0.004, "p": 0.015}
_CONTAINER_RISK_COST = 0.03
_REMOVAL_COST = 0.001
_REMOVAL_RISK_COST = 0.08
_QUALIFYING_RISK = 0.15  # of naming an ancestor too

_MIN_TEXT_BESIDE_SLIDES = 400
_MIN_CONTAINER_SHARE = 0.2
_MAX_CONTAINERS = 16
_MAX_QUALIFIERS = 3
_MAX_PROPOSING_PAGES = 4
_MAX_TRIED_REMOVALS = 80
_MAX_REMOVALS = 16


@dataclass(slots=True)
class Fit:
    select: str
    content: str | None
    removes: list[str] = field(default_factory=list)
    f1: float = 0.0
    cost: float = 0.0

    @property
    def score(self) -> float:
        return self.f1 - self.cost


class Target:
    """A page, and how much of each of its blocks is wanted."""

    def __init__(self, recording: Recording, selection: Selection) -> None:
        self.recording = recording
        blocks = recording.outline.blocks
        self.sizes = [len(block.text) for block in blocks]
        self.wanted = [0] * len(blocks)
        for span in selection.spans:
            self.wanted[span.block.index] += span.end - span.start
        starts = [block.start for block in blocks]
        ends = [block.end for block in blocks]
        # The blocks that lie wholly in each element that has any
        self.blocks: dict[Node, range] = {}
        for node in recording.nodes:
            if (element := node.element) is not None:
                inside = range(bisect_left(starts, element.start), bisect_right(ends, element.end))
                if inside:
                    self.blocks[node] = inside
        self._drop_slideshows()
        self.total = sum(self.wanted)

    def _drop_slideshows(self) -> None:
        """Their captions read like prose, and may outweigh the text that they illustrate."""
        rest = self.wanted.copy()
        for node in _outermost(filter(self._is_slideshow, self.blocks)):
            for index in self.blocks[node]:
                rest[index] = 0
        if sum(rest) >= _MIN_TEXT_BESIDE_SLIDES:
            self.wanted = rest

    def _is_slideshow(self, node: Node) -> bool:
        return node.name not in ("body", "main", "article") and is_slideshow(node)

    @cached_property
    def names_in_sentences(self) -> set[Name]:
        """To remove one of these would cut words out of wanted blocks."""
        outline = self.recording.outline
        return {
            name
            for node in self.recording.nodes
            if (element := node.element) and element.chars and node not in self.blocks
            if self.wanted[outline.block_at(element.start)]
            for name in names_of(node)
        }

    @cached_property
    def names(self) -> dict[Node, list[Name]]:
        return {node: list(names_of(node)) for node in self.blocks}

    def containers(self) -> list[Node]:
        """The innermost elements that hold much of what is wanted."""
        sums = [0, *accumulate(self.wanted)]
        least = self.total * _MIN_CONTAINER_SHARE
        shares = {node: sums[span.stop] - sums[span.start] for node, span in self.blocks.items()}
        large = [node for node, share in shares.items() if share >= least and node.name != "p"]
        return sorted(large, key=lambda node: (-shares[node], -node.depth))


class _Trial:
    """What one rule takes from one page, as removals are added to it."""

    def __init__(self, target: Target, matches: list[Node], content: str | None) -> None:
        self._target = target
        self._roots = list(_outermost(matches[:1] if content else matches))
        self._taken = bytearray(len(target.sizes))
        parts = self._roots[0].select(content) if content and matches else self._roots
        for node in _outermost(parts):
            self._set(target.blocks.get(node, range(0)), 1)
        self.size = sum(compress(target.sizes, self._taken))
        self.hits = sum(compress(target.wanted, self._taken))

    def f1(self, hits_lost: int = 0, size_lost: int = 0) -> float:
        return 2 * (self.hits - hits_lost) / (self.size - size_lost + self._target.total)

    def best_possible(self) -> float:
        return self.f1(0, self.size - self.hits)

    @cached_property
    def removable(self) -> dict[Name, list[range]]:
        """The blocks that each selector would remove."""
        target = self._target
        found: dict[Name, list[range]] = defaultdict(list)
        for root in self._roots:
            for node in target.recording.nodes[root.index + 1 : root.end]:
                for name in target.names.get(node, ()):
                    if name in target.names_in_sentences:
                        continue
                    ranges = found[name]
                    if not ranges or ranges[-1].stop <= target.blocks[node].start:
                        ranges.append(target.blocks[node])
        return found

    def first_gains(self) -> Iterator[tuple[Name, float]]:
        """What each removal would gain on its own."""
        hits = [0, *accumulate(map(mul, self._target.wanted, self._taken, strict=True))]
        sizes = [0, *accumulate(map(mul, self._target.sizes, self._taken, strict=True))]
        before = self.f1()
        for name, ranges in self.removable.items():
            hits_lost = sum(hits[each.stop] - hits[each.start] for each in ranges)
            size_lost = sum(sizes[each.stop] - sizes[each.start] for each in ranges)
            yield name, self.f1(hits_lost, size_lost) - before

    def losses(self, name: Name) -> tuple[int, int]:
        lost = [n for blocks in self.removable.get(name, ()) for n in blocks if self._taken[n]]
        return sum(self._target.wanted[n] for n in lost), sum(self._target.sizes[n] for n in lost)

    def remove(self, name: Name) -> None:
        hits_lost, size_lost = self.losses(name)
        self.hits -= hits_lost
        self.size -= size_lost
        for blocks in self.removable.get(name, ()):
            self._set(blocks, 0)

    def _set(self, blocks: range, state: int) -> None:
        self._taken[blocks.start : blocks.stop] = bytes([state]) * len(blocks)


def fits(targets: list[Target]) -> list[Fit]:
    """The rules that were worth trying, best first. Every target has some wanted text."""
    found: list[Fit] = []
    best = 0.0
    for name, matches in _containers(targets):
        for content, cost in _CONTENT_COSTS.items():
            fit = Fit(name.selector, content, cost=cost + name.risk * _CONTAINER_RISK_COST)
            trials = [_Trial(*each, content) for each in zip(targets, matches, strict=True)]
            if fmean(trial.best_possible() for trial in trials) - fit.cost > best:
                _add_removals(fit, trials)
                found.append(fit)
                best = max(best, fit.score)
    return sorted(found, key=lambda fit: -fit.score)


def _containers(targets: list[Target]) -> list[tuple[Name, list[list[Node]]]]:
    """For each set of elements that can be selected on the pages, the safest selector."""
    proposed = dict.fromkeys(
        name
        for target in targets[:_MAX_PROPOSING_PAGES]
        for node in target.containers()[:_MAX_CONTAINERS]
        for name in _container_names(node)
    )
    safest: dict[tuple[tuple[Node, ...], ...], tuple[Name, list[list[Node]]]] = {}
    for name in proposed:
        matches = [target.recording.select(name.selector) for target in targets]
        key = tuple(map(tuple, matches))
        if key not in safest or name.risk < safest[key][0].risk:
            safest[key] = name, matches
    return list(safest.values())


def _container_names(node: Node) -> Iterator[Name]:
    """Its own names, then its safest one after those of its nearest ancestors."""
    own = sorted(names_of(node), key=lambda name: name.risk)
    yield from own
    for ancestor in islice(node.lineage(), 1, _MAX_QUALIFIERS + 1):
        outer = min(names_of(ancestor), key=lambda name: name.risk)
        joint = " > " if ancestor is node.parent else " "
        risk = (outer.risk + own[0].risk) / 2 + _QUALIFYING_RISK
        yield Name(outer.selector + joint + own[0].selector, risk)


def _add_removals(fit: Fit, trials: list[_Trial]) -> None:
    gains: dict[Name, float] = defaultdict(float)
    for trial in trials:
        for name, gain in trial.first_gains():
            gains[name] += gain
    # A removal that one page of many needs is worth as much as if that page were the only one.
    promising = [name for name, gain in gains.items() if gain > _removal_cost(name)]
    promising.sort(key=lambda name: _removal_cost(name) - gains[name])
    for name in promising[:_MAX_TRIED_REMOVALS]:
        gain = sum(trial.f1(*trial.losses(name)) - trial.f1() for trial in trials)
        if gain > _removal_cost(name) and len(fit.removes) < _MAX_REMOVALS:
            for trial in trials:
                trial.remove(name)
            fit.removes.append(name.selector)
            fit.cost += _removal_cost(name)
    fit.f1 = fmean(trial.f1() for trial in trials)


def _removal_cost(name: Name) -> float:
    return _REMOVAL_COST + name.risk**2 * _REMOVAL_RISK_COST


def _outermost(nodes: Iterable[Node]) -> Iterator[Node]:
    end = 0
    for node in nodes:
        if node.index >= end:
            end = node.end
            yield node
