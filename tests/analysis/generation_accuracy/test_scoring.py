import numpy as np
import pytest

from seqknow.analysis.generation.runs import Generated
from seqknow.analysis.generation_accuracy.scoring import chance_of_match, chance_of_regular, is_regular
from seqknow.grammar import Grammar
from seqknow.material import Material
from tests.analysis.generation.test_runs import NO_REPEATS, in_symbols, only_set
from tests.study.samples import written


def test_regular_symbols_under_a_cycle():
    cycle = Grammar.from_arcs(Material(cycle="ABCD").to_arcs())
    data = only_set(written(p="Abcab abb"))
    np.testing.assert_array_equal(is_regular(data, cycle), [1, 1, 0, 1, np.nan, 1, 0])
    np.testing.assert_array_equal(is_regular(data.uncued(), cycle), [np.nan, 1, 0, 1, np.nan, 1, 0])
    assert chance_of_regular(data, np.ones(7, bool), cycle, NO_REPEATS, 1) == pytest.approx(1 / 3, abs=0.005)


def test_chance_is_taken_at_the_chosen_places():
    grammar = Grammar.from_arcs(Material(random="ABCD", avoid=["repeats", "reversals"]).to_arcs())
    like = Generated(np.arange(3), np.arange(3), np.array([True, False, False]), np.array([3]))
    assert chance_of_regular(like, like.starts, grammar, NO_REPEATS, 1) == 1
    # One guess in three is a reversal, after which only that symbol is known and any guess is regular.
    later = (2 / 3 + (2 / 3 * 2 / 3 + 1 / 3)) / 2
    assert chance_of_regular(like, ~like.starts, grammar, NO_REPEATS, 1) == pytest.approx(later, abs=0.005)


@pytest.mark.parametrize(
    ("avoid", "expected"),
    [
        ([], [1 / 4, 1 / 4, 1 / 4, 1 / 4, np.nan]),
        (["repeats"], [1 / 4, 1 / 3, 0, 1 / 3, np.nan]),
        (["repeats", "reversals"], [1 / 4, 1 / 3, 0, 1 / 2, np.nan]),
    ],
)
def test_the_chance_of_guessing_the_scheduled_stimulus(avoid, expected):
    trials = in_symbols(written(p="Abcda").assign(stimulus=["A", "C", "B", "A", None]))
    np.testing.assert_allclose(chance_of_match(trials, 4, avoid), expected)
