"""How far a long computation has come. A stage counts its loops, and the job that runs it does the showing."""

import threading
import time
from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")


class Standing(NamedTuple):
    share: float  # of the outermost loop, from 0 to 1
    seconds: float  # since that loop began


@dataclass(eq=False)
class _Loop:
    total: int
    done: int = 0
    began: float = field(default_factory=time.monotonic)


_loops: list[_Loop] = []  # those under way, the outermost first


def counted(items: Iterable[Item], total: int | None = None) -> Iterator[Item]:
    """The items, one by one. `total` is their number, where they have no length.

    A loop within another fills in the share of that one's current item. Only the main thread's loops count.
    """
    if total is None:
        assert isinstance(items, Sized), "give the `total` of items that have no length"
        total = len(items)
    if threading.current_thread() is not threading.main_thread():
        yield from items
        return
    loop = _Loop(max(total, 1))
    _loops.append(loop)
    try:
        for item in items:
            yield item
            loop.done += 1
    finally:
        _loops.remove(loop)


def standing() -> Standing | None:
    """Where the counted loops stand, or None if none is under way. Any thread may ask."""
    loops = list(_loops)
    if not loops:
        return None
    share = 0.0
    for loop in reversed(loops):
        share = min((loop.done + share) / loop.total, 1)
    return Standing(share, time.monotonic() - loops[0].began)
