"""The numbers behind a report."""

from math import log1p
from typing import Any

from streamx.render.text import render_text
from streamx.render.words import count_words
from streamx.scan import flags
from streamx.scan.outline import Block, Element, Outline
from streamx.selection.density import composite_density, link_share
from streamx.selection.spans import Selection

_DIGITS = 3
_PATH_STEPS = 4
_MAX_STEP_SIZE = 40
_FLAG_NAMES = {
    value: name.lower().replace("_", " ")
    for name, value in vars(flags).items()
    if name.isupper() and value.bit_count() == 1
}


def block_facts(outline: Outline) -> list[dict[str, Any]]:
    """Each block's own counters and densities, and what its markup says of it."""
    page = link_share(outline)
    link_tags = _link_tags(outline)
    return [
        {
            "path": _path(outline, block.holder),
            "chars": block.chars,
            "link_chars": block.link_chars,
            "tags": block.tags,
            "text_density": round(float(block.chars) / float(max(block.tags, 1)), 1),
            "composite_density": round(_density(block, link_tags[block.index], page), 1),
            "flags": [name for flag, name in _FLAG_NAMES.items() if block.holder.flags & flag],
        }
        for block in outline.blocks
    ]


def view_of(selection: Selection, blocks: list[dict[str, Any]]) -> dict[str, Any]:
    """What one strategy made of the blocks. Density stands in where it has no scores."""
    outline = selection.outline
    kept = [0] * len(blocks)
    for span in selection.spans:
        kept[span.block.index] += span.end - span.start
    states = [
        "dropped" if not size else "kept" if size == len(block.text) else "partly kept"
        for size, block in zip(kept, outline.blocks, strict=True)
    ]
    for span in selection.comments:
        states[span.block.index] = "comment"
    heights = [log1p(max(block["composite_density"], 0)) for block in blocks]
    top = max(heights, default=0) or 1
    scores = selection.scores or [height / top for height in heights]
    return {
        "strategy": selection.strategy,
        "measure": "score" if selection.scores else "relative density",
        "scores": [round(score, _DIGITS) for score in scores],
        "states": states,
        "words": count_words(render_text(outline, selection.spans)),
        "page_type": selection.page_type,
        "confidence": selection.confidence,
    }


def _density(block: Block, link_tags: int, page: float) -> float:
    return composite_density(block.chars, block.tags, block.link_chars, link_tags, page)


def _link_tags(outline: Outline) -> list[int]:
    """How many links end in each block."""
    counts = [0] * (len(outline.blocks) + 1)
    for element in outline.elements:
        if element.own & flags.LINK:
            counts[outline.block_at(element.end - 1)] += 1
    return counts


def _path(outline: Outline, element: Element) -> str:
    steps: list[str] = []
    while len(steps) < _PATH_STEPS:
        name = next(iter(element.hints.names[:_MAX_STEP_SIZE].split()), "")
        prefix = "" if not name or name.startswith("#") else "."
        steps.append(element.tag.name[:_MAX_STEP_SIZE] + (prefix + name if "=" not in name else ""))
        if element.parent < 0:
            break
        element = outline.parent_of(element)
    return " › ".join(reversed(steps))
