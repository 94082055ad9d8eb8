"""How a symbol relates to the two before it. People respond to that, and generate by it, without learning anything."""

from typing import Any

import numpy as np
from numba.extending import register_jitable

from seqknow.symbols import MISSING

# A-B-C, A-B-B, A-B-A and A-A-A. A move's number is its place here.
MOVES = ("ordinary", "repeat", "reversal", "third_in_a_row")


def last_two(codes: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The symbol before each one, and the one before that. Neither reaches back past a start or a missing symbol."""
    last = np.where(starts, MISSING, np.roll(codes, 1))
    before_last = np.where(last == MISSING, MISSING, np.roll(last, 1))
    return last, before_last


@register_jitable
def move_of(code: Any, last: Any, before_last: Any) -> Any:
    """The number of the move to a symbol that is not missing. It takes numbers or arrays."""
    return 1 * (code == last) + 2 * (code == before_last)


def marked_moves(codes: np.ndarray, starts: np.ndarray) -> dict[str, np.ndarray]:
    """For each kind of move but the ordinary one, whether each symbol makes it."""
    moves = np.where(codes == MISSING, 0, move_of(codes, *last_two(codes, starts)))
    return {name: moves == number for number, name in enumerate(MOVES) if name != "ordinary"}
