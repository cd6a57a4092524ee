"""How far the work on one input has come, in a form that outlasts the process."""

import base64
import io
import pickle
from collections import Counter
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from streamx.batch.output import open_file
from streamx.batch.tally import Tally
from streamx.errors import UsageError
from streamx.sources.capture import START, Position
from streamx.sources.inputs import scheme_of
from streamx.version import VERSION

if TYPE_CHECKING:
    from streamx.filters.duplicates import Deduplicator

FORMAT = 1
# Others may be able to write to an output folder, so its pickles cannot name just anything.
_TRUSTED_NAME = ("streamx.filters.duplicates", "Deduplicator")


@dataclass(slots=True, kw_only=True)
class Checkpoint:
    """Everything before `position` is in the first `size` bytes of the unfinished output."""

    name: str  # of the input, as its records give it
    input_version: str | None
    all_rejects: bool
    release: str = VERSION
    finished: bool = False
    position: Position = START
    size: int = 0
    rejects_size: int = 0
    started: bool = False  # whether the output holds a record yet
    tally: Tally = field(default_factory=Tally)
    duplicates: str | None = None

    def keep(self, deduplicator: Deduplicator | None) -> None:
        if deduplicator:
            self.duplicates = base64.b64encode(pickle.dumps(deduplicator)).decode()

    def deduplicator(self) -> Deduplicator | None:
        if not self.duplicates:
            return None
        restored: Deduplicator = _Unpickler(io.BytesIO(base64.b64decode(self.duplicates))).load()
        return restored

    def save(self, location: str) -> None:
        state = {each.name: getattr(self, each.name) for each in fields(self)}
        save_state(location, state | {"position": list(self.position)})

    @classmethod
    def load(cls, location: str) -> Checkpoint | None:
        """None if there is none that can be used: the input is then done again."""
        try:
            state = load_state(location)
            if state is None:
                return None
            counts = state["tally"]
            counts |= {name: Counter(counts[name]) for name in ("skipped", "dropped")}
            state |= {"position": Position(*state["position"]), "tally": Tally(**counts)}
            return cls(**state)
        except orjson.JSONDecodeError, KeyError, TypeError:
            return None


def save_state(location: str, state: dict[str, Any]) -> None:
    with open_file(location) as file:
        file.write(orjson.dumps({"format": FORMAT} | state, option=orjson.OPT_APPEND_NEWLINE))


def load_state(location: str) -> dict[str, Any] | None:
    if scheme_of(location):
        from streamx.sources.storage import fetch

        content = fetch(location)
    else:
        content = Path(location).read_bytes() if Path(location).exists() else None
    if content is None:
        return None
    state = dict(orjson.loads(content))
    if state.pop("format") != FORMAT:
        raise UsageError(f"{location} was written by a later release of streamx")
    return state


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) != _TRUSTED_NAME:
            raise UsageError(f"a checkpoint names {module}.{name}, which streamx never stores")
        return super().find_class(module, name)
