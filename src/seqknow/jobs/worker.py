"""`python -m seqknow.jobs.worker`: a process that does one job after another, and so loads its libraries once.

It reads the arguments of a job as a line of JSON, and answers with a line when it is ready for the next. Where it
would not start that one afresh, it exits instead, with the job's status.
"""

import json
import os
import sys

import psutil

from seqknow.jobs.command import perform

MOST_MEMORY = 800_000_000  # bytes that it may keep between two jobs


def serve() -> int:
    # A job, and any program that it starts, must neither read the requests nor print among the answers.
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    answers = os.dup(sys.stdout.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    for request in requests:
        outcome = perform(json.loads(request))
        sys.stdout.flush()
        if not outcome.as_planned or psutil.Process().memory_info().rss > MOST_MEMORY:
            return outcome.status
        os.write(answers, b"\n")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(serve())
    except (KeyboardInterrupt, BrokenPipeError):  # the build has ended
        sys.exit(130)
