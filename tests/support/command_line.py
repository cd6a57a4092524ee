"""Running the command, in this process or in one of its own."""

import contextlib
import io
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import orjson

import streamx
from streamx.cli.main import main

COMMAND = [sys.executable, "-m", "streamx"]
PACKAGE_ROOT = str(Path(streamx.__file__).parent.parent)

# Python imports this in every process that has its folder on the path, workers included.
_TRAPS = """
import os, signal, time
from streamx.extractor import Extractor

extract_all = Extractor.extract_all

def trapped(self, page):
    trap = os.path.join(os.path.dirname(__file__), (page.url or "none").rpartition("/")[2])
    if os.path.exists(trap + ".once"):
        os.unlink(trap + ".once")
        os.kill(os.getpid(), signal.SIGKILL)
    if os.path.exists(trap + ".parent"):
        os.unlink(trap + ".parent")
        os.kill(os.getppid(), signal.SIGKILL)
    if os.path.exists(trap + ".die"):
        os.kill(os.getpid(), signal.SIGKILL)
    if os.path.exists(trap + ".hang"):
        time.sleep(60)
    return extract_all(self, page)

Extractor.extract_all = trapped
"""


class Ran(NamedTuple):
    status: int
    out: bytes
    err: str

    @property
    def records(self):
        return records_in(self.out)


def records_in(data):
    return [orjson.loads(line) for line in data.splitlines()]


def run(*arguments, stdin=b""):
    """Quick, since no process is started."""
    out, err = io.TextIOWrapper(io.BytesIO()), io.StringIO()
    with (
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin))),
        mock.patch("signal.signal"),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        status = main(list(map(str, arguments)))
    out.flush()
    return Ran(status, out.buffer.getvalue(), err.getvalue())


def environment(*folders):
    return os.environ | {"PYTHONPATH": os.pathsep.join([*map(str, folders), PACKAGE_ROOT])}


def spawn(*arguments, **settings):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    settings = pipes | {"env": environment()} | settings
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **settings)


def finish(process):
    out, err = process.communicate(timeout=60)
    return Ran(process.returncode, out, (err or b"").decode())


def set_traps(folder, *traps):
    """Traps such as "3.die" spring when a process with `folder` on its path extracts page 3."""
    folder.mkdir(exist_ok=True)
    (folder / "sitecustomize.py").write_text(_TRAPS)
    for trap in traps:
        (folder / trap).touch()
    return folder


def outputs_in(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if path.is_file()}
