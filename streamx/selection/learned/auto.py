"""The default strategy: the model's choice, and what to try when that comes to too little."""

from typing import Final, final

from mypy_extensions import i64

from streamx.options import Options
from streamx.scan import flags
from streamx.scan.outline import Outline
from streamx.scan.scanner import Scan
from streamx.selection.learned.attempt import Attempt
from streamx.selection.learned.claims import Claims
from streamx.selection.learned.confidence import confidence_features
from streamx.selection.learned.embedded import embedded_outline
from streamx.selection.learned.forest import probability
from streamx.selection.learned.model import load
from streamx.selection.learned.page_type import PAGE_TYPES
from streamx.selection.learned.view import View
from streamx.selection.spans import Selection, whole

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
_LAST_RESORT_EXCLUDES: Final[i64] = _CLUTTER | flags.CONTROL | flags.NAMED_COMMENTS
# The page vouches for embedded content, but it may lack what the site adds around it.
_EMBEDDED_CONFIDENCE: Final = 0.8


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
        claims = Claims(found)
        best = self._attempt(found.outline, claims, 0)
        if best.size() < self._retry_size:
            best = self._retry(best, claims)
        size = best.size()
        embedded = embedded_outline(found, self._options, size * _WORTHWHILE_GAIN)
        selection = self._selection(best)
        if embedded is not None:
            selection = _whole_of(embedded, selection)
        elif self._let_in:
            _add_clutter(selection, self._let_in)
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
        needed = max(size * _WORTHWHILE_GAIN, _NEXT_TO_NOTHING)
        hidden = flags.HIDDEN if size < _NEXT_TO_NOTHING else 0
        for ignored in (flags.NOSCRIPT, _LOOSENED, hidden):
            if present & ignored:
                again = self._attempt(outline, claims, ignored)
                if again.size() >= max(needed, self._retry_size if size else 0):
                    return again
        if size == 0:
            for each in first.survey.candidates:
                each.is_content = each.link_share < 0.5 and not each.flags & _LAST_RESORT_EXCLUDES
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


def _whole_of(embedded: Outline, visible: Selection) -> Selection:
    """What a page embeds as its content needs no choosing from."""
    blocks = View(embedded, 0).blocks
    selection = Selection(embedded, [whole(block) for block in blocks], "auto")
    selection.scores = [1.0] * len(embedded.blocks)
    selection.page_type = visible.page_type
    selection.confidence = _EMBEDDED_CONFIDENCE
    return selection


def _add_clutter(selection: Selection, let_in: i64) -> None:
    """Clutter whose removal is off stays wherever it is within the content's container."""
    container = selection.container()
    outline = selection.outline
    if container.end_block - container.first_block == 1:
        container = outline.parent_of(container)
    chosen = {span.block.index for span in selection.spans}
    selection.spans = [
        whole(block)
        for block in View(outline, let_in).blocks
        if block.index in chosen
        or (
            container.first_block <= block.index < container.end_block
            and block.holder.flags & ~container.flags & let_in
        )
    ]
