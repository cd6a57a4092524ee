"""The default strategy: the model's choice, and what to try when that comes to too little."""

from typing import Final, final

from mypy_extensions import i64

from streamx.options import Options
from streamx.scan import flags
from streamx.scan.outline import Block, Outline
from streamx.scan.scanner import Scan
from streamx.selection.learned.attempt import Attempt
from streamx.selection.learned.claims import Claims
from streamx.selection.learned.confidence import confidence_features
from streamx.selection.learned.embedded import embedded_outline
from streamx.selection.learned.forest import probability
from streamx.selection.learned.model import load
from streamx.selection.learned.page_type import PAGE_TYPES
from streamx.selection.learned.survey import Survey
from streamx.selection.learned.view import View
from streamx.selection.spans import Selection, Span, whole

# How each favour scales the odds that a block needs
_STRICTNESS: Final = {"balance": 1.0, "precision": 3.0, "recall": 0.25}
_CLUTTER: Final[i64] = flags.EXACT_CLUTTER | flags.PARTIAL_CLUTTER
# A retry lets back what may be mislabelled. Dialogs and footers are what they say.
_LOOSENED: Final[i64] = (_CLUTTER | flags.FORM | flags.ARIA_HIDDEN) & ~(
    flags.DIALOG | flags.NAMED_CONSENT | flags.FOOTER | flags.NAMED_FOOTER
)
# A retry must find this many times as much, or a short page would gain its sidebar.
_WORTHWHILE_GAIN: Final[i64] = 3
# Less than this is no content at all, as in "Loading…".
_NEXT_TO_NOTHING: Final[i64] = 40
_NOT_PLAIN: Final[i64] = _CLUTTER | flags.CONTROL | flags.NAMED_COMMENTS
# Several times the longest pages that the model has learned from. Scoring needs as much memory
# again as the outline, and on such a page has nothing to tell.
_MOST_BLOCKS: Final = 20_000
_MOST_RUNS: Final = 100_000
# Where the model had no say, a little under its mean F1
_UNSCORED_CONFIDENCE: Final = 0.8


@final
class Auto:
    def __init__(self, options: Options) -> None:
        self._options: Final = options
        self._model: Final = load(options.model)
        self._strictness: Final = _STRICTNESS[options.favor]
        self._retry_size: Final[i64] = options.retry_size
        let_in: i64 = 0 if options.remove_exact else flags.EXACT_CLUTTER
        self._let_in: Final = let_in | (0 if options.remove_partial else flags.PARTIAL_CLUTTER)

    def select(self, found: Scan) -> Selection:
        outline = found.outline
        if len(outline.blocks) > _MOST_BLOCKS or len(outline.run_owners) > _MOST_RUNS:
            return _plain_text(View(outline, self._let_in))
        claims = Claims(found)
        best = self._attempt(outline, claims, 0)
        if best.size(_CLUTTER) < self._retry_size:
            best = self._retry(best, claims)
        selection = self._selection(best)
        embedded = embedded_outline(found, self._options, best.size() * _WORTHWHILE_GAIN)
        if embedded is not None:
            return _unscored(embedded, View(embedded, 0).blocks, selection.page_type)
        if not selection.spans:
            selection.spans = _last_resort(View(outline, self._let_in), best.survey)
        if self._let_in:
            _add_flagged(selection, self._let_in)
        if self._options.images:
            _add_flagged(selection, flags.NAMED_CAPTION)
        return selection

    def _attempt(self, outline: Outline, claims: Claims, ignored: i64) -> Attempt:
        view = View(outline, ignored | self._let_in)
        return Attempt(view, claims, self._model, self._strictness)

    def _retry(self, first: Attempt, claims: Claims) -> Attempt:
        """Select again from the same outline, believing fewer of its flags each time."""
        outline = first.survey.outline
        present: i64 = 0
        for block in outline.blocks:
            present |= block.holder.flags
        size = first.size()
        needed = max(first.size(_CLUTTER) * _WORTHWHILE_GAIN, _NEXT_TO_NOTHING)
        hidden = flags.HIDDEN if size < _NEXT_TO_NOTHING else 0
        for ignored in (flags.NOSCRIPT, _LOOSENED, hidden):
            if present & ignored:
                again = self._attempt(outline, claims, ignored)
                if again.size() >= max(needed, self._retry_size if size else 0):
                    return again
        return first

    def _selection(self, attempt: Attempt) -> Selection:
        survey = attempt.survey
        selection = Selection(survey.outline, [], "auto")
        selection.scores = [0.0] * len(survey.outline.blocks)
        for each in survey.candidates:
            selection.scores[each.block.index] = each.chance
            if each.is_content:
                selection.spans.append(whole(each.block))
            elif each.is_comment:
                selection.comments.append(whole(each.block))
        chances = list(attempt.types)
        selection.page_type = PAGE_TYPES[chances.index(max(chances))]
        row = confidence_features(survey, attempt.types)
        confidence = probability(self._model.confidence.score(row)) if selection.spans else 0.0
        selection.confidence = round(confidence, 3)
        return selection


def _plain_blocks(view: View) -> list[Block]:
    return [
        block
        for block in view.blocks
        if 2 * block.link_chars < block.chars and not view.flags[block.holder.index] & _NOT_PLAIN
    ]


def _plain_text(view: View) -> Selection:
    """A page this long is a book, a log or an index: nearly all of it is content."""
    blocks = _plain_blocks(view)
    plain_size: i64 = 0
    for block in blocks:
        plain_size += block.chars
    if plain_size * 10 < view.outline.body.link_chars:
        blocks = [each for each in view.blocks if not view.flags[each.holder.index] & _NOT_PLAIN]
    return _unscored(view.outline, blocks, None)


def _last_resort(view: View, survey: Survey) -> list[Span]:
    """All plain text. The headline is left out, as usual, unless there is nothing else."""
    blocks = _plain_blocks(view)
    if survey.headline >= 0 and len(blocks) > 1:
        blocks = [each for each in blocks if each is not survey.candidates[survey.headline].block]
    return [whole(block) for block in blocks]


def _unscored(outline: Outline, blocks: list[Block], page_type: str | None) -> Selection:
    selection = Selection(outline, [whole(block) for block in blocks], "auto")
    selection.page_type = page_type
    selection.confidence = _UNSCORED_CONFIDENCE if blocks else 0.0
    return selection


def _add_flagged(selection: Selection, let_in: i64) -> None:
    """Take in the blocks with these flags, wherever they are within the content's container."""
    container = selection.container()
    outline = selection.outline
    if container.end_block - container.first_block == 1:
        container = outline.parent_of(container)
    chosen = {span.block.index for span in selection.spans}
    for block in View(outline, let_in).blocks:
        is_inside = container.first_block <= block.index < container.end_block
        if is_inside and block.holder.flags & ~container.flags & let_in:
            chosen.add(block.index)
    selection.spans = [whole(outline.blocks[index]) for index in sorted(chosen)]
