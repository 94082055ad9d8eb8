"""Sharing independent pieces of work among threads. The kernels release Python's lock, so they run side by side."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from seqknow.progress import counted

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_threads(work: Callable[[Item], Result], items: Sequence[Item], threads: int) -> Iterator[Result]:
    """The result for each of the items, in their order. They count towards the progress of a job."""
    if threads == 1:
        yield from map(work, counted(items))
    else:
        with ThreadPoolExecutor(threads) as pool:
            yield from counted(pool.map(work, items), total=len(items))
