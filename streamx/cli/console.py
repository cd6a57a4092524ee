"""What a run says on standard error."""

import sys
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Never, Self

from streamx.terminal import say

if TYPE_CHECKING:
    from tqdm import tqdm

_SECONDS_BEFORE_BAR = 0.5
_BAR = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
_BAR_WITHOUT_TOTAL = "{elapsed}{postfix}"


class Console:
    """Messages, and a progress bar once work on a terminal has gone on for a while.

    `count_inputs` gives the bar's total, or None if there is no telling.
    """

    def __init__(self, count_inputs: Callable[[], int | None], *, quiet: bool) -> None:
        self._count_inputs = count_inputs
        self._quiet = quiet
        self._wants_bar = not quiet and sys.stderr.isatty()
        self._started = time.monotonic()
        self._bar: tqdm[Never] | None = None
        self._inputs = 0.0
        self._pages = 0
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._wants_bar = False
            if self._bar is not None:
                self._bar.close()
                self._bar = None

    def hide_bar(self) -> None:
        self._wants_bar = False

    def warn(self, message: str) -> None:
        with self._lock:
            if self._bar is not None:
                self._bar.clear()
            say(message)

    def note(self, message: str) -> None:
        if not self._quiet:
            self.warn(message)

    def advance(self, inputs: float, pages: int) -> None:
        if not self._wants_bar:
            return
        with self._lock:
            self._inputs += inputs
            self._pages += pages
            elapsed = time.monotonic() - self._started
            if self._wants_bar and elapsed > _SECONDS_BEFORE_BAR:
                self._draw(elapsed)

    def _draw(self, elapsed: float) -> None:
        if self._bar is None:
            from tqdm import tqdm

            # tqdm's own lock would start multiprocessing's resource tracker.
            tqdm.set_lock(threading.RLock())
            total = self._count_inputs()
            self._bar = tqdm(
                total=total,
                initial=self._inputs,
                bar_format=_BAR if total else _BAR_WITHOUT_TOTAL,
                miniters=0,
                smoothing=0,
                leave=False,
                dynamic_ncols=True,
            )
        pages = f"{self._pages:,} pages, {self._pages / elapsed:,.0f}/s"
        self._bar.set_postfix_str(pages, refresh=False)
        self._bar.update(min(self._inputs, self._bar.total or self._inputs) - self._bar.n)
