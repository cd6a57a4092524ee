"""What a run with an output folder does to each input, and where its files go."""

import os
import re
from _blake2 import blake2b  # hashlib's own, without the megabytes of OpenSSL that it loads
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import orjson

from streamx.batch.formats import Shape
from streamx.batch.work import Job
from streamx.errors import UsageError
from streamx.options import Options
from streamx.sources.inputs import Input, absolute, is_web, scheme_of
from streamx.sources.streams import Access

STATE_FOLDER = ".streamx"
_PATH_OPTIONS = ("model", "rule", "rules")
_ENDINGS = re.compile(r"(\.(w?arc|[sx]?html?|gz|zstd?))+$", re.IGNORECASE)
_LONGEST_STEM = 100
_DIGEST_BYTES = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """It holds no relative path, so it means the same on every machine of a cluster."""

    job: Job
    access: Access
    folder: str
    compression: str | None
    all_rejects: bool  # keep routine skips too, not only faults

    @classmethod
    def of(
        cls, job: Job, access: Access, folder: str, compression: str | None, all_rejects: bool
    ) -> Plan:
        if is_web(folder):
            raise UsageError(f"{folder}: cannot write to a web address")
        paths: dict[str, Any] = {
            name: absolute(os.fspath(path))
            for name in _PATH_OPTIONS
            if (path := getattr(job.options, name))
        }
        return cls(
            job=replace(job, options=replace(job.options, **paths)),
            access=access,
            folder=absolute(folder.rstrip("/") or "/"),
            compression=compression,
            all_rejects=all_rejects,
        )

    @property
    def options(self) -> Options:
        return self.job.options

    @property
    def shape(self) -> Shape:
        return self.job.shape or Shape()

    @property
    def is_remote(self) -> bool:
        return scheme_of(self.folder) is not None

    @property
    def workshop(self) -> Path:
        """The local folder for unfinished work. An object store cannot append to a file."""
        if not self.is_remote:
            return Path(self.folder, STATE_FOLDER)
        from streamx.sources.cache import cache_folder

        return cache_folder() / "unfinished" / _digest(os.fsencode(self.folder))

    def state_file(self, name: str) -> str:
        return f"{self.folder}/{STATE_FOLDER}/{name}"

    def output_of(self, source: Input) -> str:
        ending = f".{self.compression}" if self.compression else ""
        return f"{self.folder}/{stem_of(source)}{self.shape.suffix}{ending}"

    def settings(self) -> dict[str, Any]:
        """All that shapes the records. Defaults are left out, so a later release can add some."""
        settings = {"compress": self.compression, "url": self.access.url}
        settings = {name: value for name, value in settings.items() if value}
        for chosen, default in ((self.options, Options()), (self.shape, Shape())):
            usual = asdict(default)
            settings |= {name: it for name, it in asdict(chosen).items() if it != usual[name]}
        for name in _PATH_OPTIONS:
            if path := settings.get(name):
                settings[name] = _content_digest(path)
        as_stored: dict[str, Any] = orjson.loads(orjson.dumps(settings))
        return as_stored


def stem_of(source: Input) -> str:
    """The input's own name, made safe, and a digest of its whole location."""
    name = source.location.rstrip("/").rpartition("/")[2]
    if is_web(source.location):
        name = name.partition("?")[0]
    # Spark and Arrow pass over files whose names start with a dot or an underscore.
    name = re.sub(r"[^\w.-]+", "-", _ENDINGS.sub("", name), flags=re.ASCII).lstrip("._-")
    return f"{name[:_LONGEST_STEM] or 'input'}-{_digest(os.fsencode(source.location))}"


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=_DIGEST_BYTES).hexdigest()


def _content_digest(path: str) -> str:
    from streamx.rules.files import rule_files

    return _digest("".join(_digest(Path(file).read_bytes()) for file in rule_files(path)).encode())
