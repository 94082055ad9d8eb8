import pytest

from seqknow.parallel import in_threads
from seqknow.progress import standing


@pytest.mark.parametrize("threads", [1, 3])
def test_results_come_in_order_and_count_towards_progress(threads):
    seen = [(result, standing().share) for result in in_threads(abs, [-1, 2, -3, 4], threads)]
    assert seen == [(1, 0), (2, 0.25), (3, 0.5), (4, 0.75)]
