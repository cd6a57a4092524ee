"""How a run is going."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Protocol

from streamx.batch.work import Outcome
from streamx.sources.capture import Item, Skipped


class Reporter(Protocol):
    """Hears of a run as it goes, from any thread."""

    def warn(self, message: str) -> None: ...

    def note(self, message: str) -> None: ...

    def advance(self, inputs: float, pages: int) -> None:
        """This many more inputs, or parts of one, have been read, and pages written."""


@dataclass(slots=True)
class Tally:
    written: int = 0
    faults: int = 0
    from_archive: bool = False
    skipped: Counter[str] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)

    @property
    def read(self) -> int:
        return self.written + self.skipped.total()

    def count(self, item: Item, outcome: Outcome) -> None:
        self.from_archive |= item.position is not None
        if outcome.drops:
            self.dropped.update(outcome.drops)
        if not isinstance(skip := outcome.result, Skipped):
            self.written += 1
            return
        self.faults += skip.fault
        if not skip.recovered:
            self.skipped[skip.reason] += 1

    def add(self, other: Tally) -> None:
        self.written += other.written
        self.faults += other.faults
        self.skipped.update(other.skipped)
        self.dropped.update(other.dropped)

    def __str__(self) -> str:
        text = (
            f"{plural(self.read, 'record')} read, {plural(self.written, 'page')} written, "
            f"{self.skipped.total():,} skipped{_by_reason(self.skipped)}"
        )
        if self.dropped:
            dropped = plural(self.dropped.total(), "paragraph")
            text += f"; {dropped} dropped{_by_reason(self.dropped)}"
        return text


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _by_reason(counts: Counter[str]) -> str:
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    return f" ({', '.join(f'{reason} {count:,}' for reason, count in ranked)})" if counts else ""
