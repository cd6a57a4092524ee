"""Reading on from the last offset when a download fails."""

import random
from collections.abc import Callable
from time import sleep
from typing import Protocol

from streamx.sources.streams import Access, describe

_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 60.0
# A server that has never answered is more likely a typing slip than an outage.
_RETRIES_BEFORE_CONTACT = 2


class Transient(OSError):
    """A failure that may pass. `pause` is how long the server asked us to wait."""

    def __init__(self, message: str, *, answered: bool = False, pause: float = 0.0) -> None:
        super().__init__(message)
        self.answered = answered
        self.pause = pause


class Download(Protocol):
    """Raises Transient where trying again may help, else OSError."""

    def connect(self, offset: int) -> None: ...

    def read(self, size: int) -> bytes: ...

    def close(self) -> None: ...


class Resuming:
    def __init__(self, download: Download, location: str, access: Access) -> None:
        self._download = download
        self._location = location
        self._access = access
        self._offset = 0
        self._connected = False
        self._contact = False
        self._retry(lambda: b"")

    def read(self, size: int) -> bytes:
        data = self._retry(lambda: self._download.read(size))
        self._offset += len(data)
        return data

    def seek(self, offset: int) -> None:
        self.close()
        self._offset = offset

    def close(self) -> None:
        self._download.close()
        self._connected = False

    def _retry(self, action: Callable[[], bytes]) -> bytes:
        failures = 0
        while True:
            try:
                if not self._connected:
                    self._download.connect(self._offset)
                    self._connected = self._contact = True
                return action()
            except Transient as failure:
                self.close()
                self._contact |= failure.answered
                retries = self._access.retries
                if failures >= (
                    retries if self._contact else min(retries, _RETRIES_BEFORE_CONTACT)
                ):
                    raise
                # The jitter keeps a cluster's workers from all coming back at once.
                pause = max(failure.pause, _FIRST_PAUSE * 2**failures * random.uniform(0.75, 1))
                pause = min(pause, _LONGEST_PAUSE)
                self._access.log(
                    f"{self._location}: {describe(failure)}; "
                    f"trying again from byte {self._offset:,} in {pause:.1f} s"
                )
                sleep(pause)
                failures += 1
