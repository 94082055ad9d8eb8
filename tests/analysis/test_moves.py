import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from seqknow.analysis.moves import marked_moves
from seqknow.symbols import encode


@given(st.lists(st.text("ABC.", min_size=1, max_size=12), min_size=1, max_size=4))
def test_moves_against_the_last_three_letters(runs):
    codes = encode([None if mark == "." else mark for mark in "".join(runs)], "ABC")
    starts = np.array([place == 0 for run in runs for place in range(len(run))])
    found = marked_moves(codes, starts)
    so_far = [run[: place + 1] for run in runs for place in range(len(run))]
    for trial, past in enumerate(so_far):
        first, second, third = past.split(".")[-1].rjust(3, "-")[-3:]
        is_repeat = third != "-" and third == second
        goes_back = third != "-" and third == first
        assert found["repeat"][trial] == (is_repeat and not goes_back)
        assert found["reversal"][trial] == (goes_back and not is_repeat)
        assert found["third_in_a_row"][trial] == (goes_back and is_repeat)
