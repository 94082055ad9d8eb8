"""What a job that takes a while says about its progress."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from seqknow.progress import Standing, standing

LEAST_PAUSE = 8  # seconds before the first line, and between two. Later lines come less often
LONGEST_PAUSE = 120


@contextmanager
def showing_time_left(name: str, say: Callable[[str], None]) -> Iterator[None]:
    """While the block runs, `say` now and then how far its counted loops have come."""
    began = time.monotonic()
    finished = threading.Event()

    def watch() -> None:
        pause: float = LEAST_PAUSE
        while not finished.wait(pause):
            elapsed = time.monotonic() - began
            say(f"    {name}: {in_words(standing(), elapsed)}")
            pause = min(max(elapsed / 4, LEAST_PAUSE), LONGEST_PAUSE)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def in_words(now: Standing | None, elapsed: float) -> str:
    """
    >>> in_words(Standing(share=0.25, seconds=60), elapsed=62)
    '25% done, about 3 minutes left'
    >>> in_words(None, elapsed=16)
    'at work for 16 seconds'
    """
    if now is None or now.share == 0:
        return f"at work for {duration(elapsed)}"
    left = now.seconds * (1 - now.share) / now.share
    return f"{int(100 * now.share)}% done, about {duration(left)} left"


def duration(seconds: float) -> str:
    """
    >>> duration(0.2), duration(100), duration(1500), duration(30_000)
    ('1 second', '100 seconds', '25 minutes', '8 hours')
    """
    if seconds < 1.5:
        return "1 second"
    if seconds < 120:
        return f"{seconds:.0f} seconds"
    if seconds < 2 * 3600:
        return f"{seconds / 60:.0f} minutes"
    return f"{seconds / 3600:.0f} hours"
