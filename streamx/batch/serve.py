"""A worker process: reads a job, then batches of pages, and answers each message."""

import os
import pickle
import sys
from contextlib import suppress

from streamx.batch.work import Outcome, Worker


def serve() -> None:
    requests = sys.stdin.buffer
    # Whatever a site extractor prints must not mix with the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # Any of these means that the parent has gone.
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError), replies:
        worker = Worker(pickle.load(requests))
        outcomes: list[Outcome] = []
        while True:
            pickle.dump(outcomes, replies)
            replies.flush()
            outcomes = list(map(worker.process, pickle.load(requests)))


if __name__ == "__main__":
    serve()
