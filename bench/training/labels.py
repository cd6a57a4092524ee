"""How much of each block is content, worked out from a page's gold text or snippets."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

from bench.metrics import Gold, fold_space, words
from streamx.scan import flags
from streamx.scan.outline import Block

# Fewer words than this match by chance.
_SEED = 4
# A phrase that recurs more often than this places nothing.
_MAX_PLACES = 24
# How many blocks away from matched text a short block may still match
_NEARBY = 3
# A snippet's label is certain; one inferred from its neighbours counts for less.
_INFERRED = 0.15
_UNSEEN = flags.HIDDEN | flags.NOSCRIPT


def from_text(blocks: Sequence[Block], gold: str) -> list[float]:
    """The share of each block's words that are tiled with the gold's, each gold word used once."""
    per_block = [words(block.text) for block in blocks]
    bounds = [0, *accumulate(map(len, per_block))]
    page = [word for each in per_block for word in each]
    unseen = [
        bool(block.holder.flags & _UNSEEN)
        for block, each in zip(blocks, per_block, strict=True)
        for _ in each
    ]
    tiling = _Tiling(page, words(gold))
    # Longest first; of two copies, the one that a reader sees.
    for start, place, size in sorted(tiling.runs(), key=lambda run: (-run[2], unseen[run[0]])):
        tiling.claim_free_parts(start, place, size)
    tiling.claim_short_blocks(bounds)
    return [
        sum(tiling.page_used[start:end]) / (end - start) if end > start else 0.0
        for start, end in pairwise(bounds)
    ]


class _Tiling:
    def __init__(self, page: list[str], gold: list[str]) -> None:
        self.page = page
        self.gold = gold
        self.page_used = bytearray(len(page))
        self.gold_used = bytearray(len(gold))

    def runs(self) -> list[tuple[int, int, int]]:
        """Every longest common run, as its start in the page, its start in the gold, and size."""
        page, gold = self.page, self.gold
        places = defaultdict(list)
        for place, seed in enumerate(_seeds(gold)):
            places[seed].append(place)
        runs = []
        for start, seed in enumerate(_seeds(page)):
            for place in places.get(seed, [])[:_MAX_PLACES]:
                if start and place and page[start - 1] == gold[place - 1]:
                    continue
                size = _SEED
                limit = min(len(page) - start, len(gold) - place)
                while size < limit and page[start + size] == gold[place + size]:
                    size += 1
                runs.append((start, place, size))
        return runs

    def claim_free_parts(self, start: int, place: int, size: int) -> None:
        free = 0
        for step in range(size + 1):
            if step < size and not (self.page_used[start + step] or self.gold_used[place + step]):
                free += 1
                continue
            if free >= _SEED:
                self._claim(start + step - free, place + step - free, free)
            free = 0

    def claim_short_blocks(self, bounds: list[int]) -> None:
        """Headings, prices and cells: matched whole, and only beside text that has matched."""
        places = defaultdict(list)
        for place, word in enumerate(self.gold):
            if not self.gold_used[place]:
                places[word].append(place)
        indexes = range(len(bounds) - 1)
        for index in [*indexes, *reversed(indexes)]:
            start, end = bounds[index], bounds[index + 1]
            if not 0 < end - start < _SEED or any(self.page_used[start:end]):
                continue
            low, high = max(index - _NEARBY, 0), min(index + 1 + _NEARBY, len(indexes))
            if 1 not in self.page_used[bounds[low] : bounds[high]]:
                continue
            for place in places[self.page[start]]:
                found = slice(place, place + end - start)
                if self.gold[found] == self.page[start:end] and 1 not in self.gold_used[found]:
                    self._claim(start, place, end - start)
                    break

    def _claim(self, start: int, place: int, size: int) -> None:
        self.page_used[start : start + size] = self.gold_used[place : place + size] = b"\1" * size


def _seeds(tokens: list[str]) -> zip[tuple[str, ...]]:
    return zip(*(tokens[shift:] for shift in range(_SEED)), strict=False)


def from_snippets(blocks: Sequence[Block], gold: Gold) -> tuple[list[float], list[float]]:
    """Each block's label, and how sure it is: most blocks have no snippet, and weigh nothing."""
    texts = [fold_space(block.text) for block in blocks]
    labels = [0.0] * len(blocks)
    certainty = [0.0] * len(blocks)
    wanted = []
    for snippet in map(fold_space, gold["with"]):
        holders = [index for index, text in enumerate(texts) if snippet in text]
        if holders:
            wanted.append(max(holders, key=lambda index: _plausibility(blocks[index])))
    # Paragraphs between two wanted ones, in the same container, are content too.
    containers = {blocks[index].box.parent for index in wanted}
    for index in range(min(wanted, default=0), max(wanted, default=0)):
        if blocks[index].box.parent in containers:
            labels[index], certainty[index] = 1.0, _INFERRED
    for snippet in map(fold_space, gold["without"]):
        holders = [index for index, text in enumerate(texts) if snippet in text]
        for index in holders:
            labels[index], certainty[index] = 0.0, 1 / len(holders)
    for index in wanted:
        labels[index], certainty[index] = 1.0, 1.0
    return labels, certainty


def _plausibility(block: Block) -> tuple[bool, int]:
    return not block.holder.flags & _UNSEEN, block.chars - block.link_chars
