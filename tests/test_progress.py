from concurrent.futures import ThreadPoolExecutor

import pytest

from seqknow.progress import counted, standing


def test_an_inner_loop_fills_in_the_outer_ones_current_item():
    shares = [standing().share for _ in counted("ab") for _ in counted(iter("wxyz"), total=4)]
    assert shares == [step / 8 for step in range(8)]
    assert standing() is None


def test_a_loop_that_is_left_early_no_longer_counts():
    for _ in counted("abc"):
        break
    assert standing() is None
    with pytest.raises(ZeroDivisionError):
        [1 / number for number in counted([1, 0])]
    assert standing() is None


def test_loops_of_other_threads_do_not_count():
    def shares_seen(_):
        return [standing().share for _ in counted("ab")]

    with ThreadPoolExecutor(1) as pool:
        assert [pool.submit(shares_seen, item).result() for item in counted("ab")] == [[0, 0], [0.5, 0.5]]
