"""Picks the subcommand, and turns whatever ends it into an exit status."""

import gc
import os
import sys
from importlib import import_module

from streamx.cli.arguments import SUBCOMMANDS
from streamx.errors import StreamxError, UsageError
from streamx.sources.streams import describe
from streamx.terminal import say

_FAILED = 1
_WRONG_CALL = 2
_INTERRUPTED = 130


def entry_point() -> int:
    """The whole of a process."""
    status = main()
    gc.freeze()  # the collection at exit would take a tenth of a small page's time
    return status


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if sys.stdout is None:
        # Writing here fails as it would on the closed descriptor; a run with -o never tries.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    command = "extract"
    if argv and argv[0] in SUBCOMMANDS:
        command, *argv = argv
    try:
        status: int = import_module(f"streamx.cli.{command}").run(argv)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has all it wants.
        _discard_output()
        return 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    except UsageError as error:
        say(str(error))
        return _WRONG_CALL
    except StreamxError as error:
        say(str(error))
        if isinstance(error.__cause__, OSError):
            _discard_output()
        return _FAILED
    except OSError as error:
        say(f"{error.filename}: {describe(error)}" if error.filename else describe(error))
        return _FAILED
    return status


def _discard_output() -> None:
    """Keep the interpreter from failing again when it flushes at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
