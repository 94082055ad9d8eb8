from itertools import product

import numpy as np
import pytest

from seqknow.analysis.generation.parameters import chain_parameters, free_hmm_parameters, grammar_parameters
from seqknow.design.stimuli import grammar_of
from seqknow.hmm.model import from_grammar
from seqknow.material import Material
from tests.analysis.generation.test_runs import only_set
from tests.study.samples import written


def all_runs(repeats):
    """Every run of four symbols, each after every cue."""
    runs = ["".join(run) for run in product("ABCD", *["abcd"] * 4)]
    if not repeats:
        runs = [run for run in runs if all(symbol * 2 not in run.lower() for symbol in "abcd")]
    return only_set(written(p="".join(runs)))


def test_dense_data_inform_every_context_and_every_successor_that_can_occur():
    # A run's first symbols have contexts of their own, from the cue alone upwards.
    assert [chain_parameters(all_runs(repeats=True), order) for order in range(3)] == [3, 4 * 3, (16 + 4) * 3]
    assert [chain_parameters(all_runs(repeats=False), order) for order in range(3)] == [3, 4 * 2, (12 + 4) * 2]


def test_a_symbol_that_never_occurs_costs_nothing():
    data = only_set(written(p="abcacb" * 50))
    assert chain_parameters(data, 0) == 2
    assert free_hmm_parameters(data, 2) == 2 * 1 + 2 * 2  # and one run informs no initial probability


def test_a_few_slips_cost_little():
    rng = np.random.default_rng(0)
    steps = rng.choice(4, 2000, p=[0.01, 0.33, 0.33, 0.33])
    data = only_set(written(p="".join("abcd"[code] for code in np.cumsum(steps) % 4)))
    assert chain_parameters(data, 2) - chain_parameters(data, 1) == pytest.approx(16, abs=2)  # of 36 in a full table


@pytest.mark.parametrize(
    ("material", "expected"),
    [(Material(cycle="ABCD"), 4 * 2), (Material(second_order="ABACDBCADCBD"), 12 * 8 + 12 - 4)],
)
def test_the_grammars_hmm_is_not_charged_for_repeats_or_for_the_cue(material, expected):
    assert grammar_parameters(all_runs(repeats=False), from_grammar(grammar_of(material))) == expected
