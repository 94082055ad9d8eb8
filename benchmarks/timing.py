"""What every benchmark shares: a clock, and the row that it reports."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Comparison:
    """Our time and one peer's for the same work on the same data, in seconds."""

    work: str
    ours: float
    peer: str
    theirs: float
    agreement: str  # how closely the answers agree; a benchmark raises if they do not
    target: float | None = None  # the ratio aimed for
    extrapolated: bool = False  # the peer ran part of the work, and its time is scaled up


def timed(work: Callable[[], T], repeats: int = 3) -> tuple[float, T]:
    """The least CPU time of `repeats` calls, and the result. Compile or warm up first."""
    seconds = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
    return min(seconds), result
