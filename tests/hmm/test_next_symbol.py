"""What a model expects after the last symbols, against a sum over every path of states."""

from itertools import product

import numpy as np
import pytest

from seqknow.design.stimuli import grammar_of
from seqknow.hmm.model import HMM, from_grammar
from seqknow.hmm.next_symbol import next_symbols, telling_contexts
from seqknow.material import Material


@pytest.mark.parametrize("seed", range(5))
def test_next_symbols_are_ratios_of_the_probabilities_of_strings(seed):
    random = np.random.default_rng(seed)
    transitions = random.dirichlet(np.ones(3), 3)
    emissions = random.dirichlet(np.ones(2), 3)
    stationary = np.linalg.matrix_power(transitions, 500)[0]

    def probability(string):
        total = 0
        for path in product(range(3), repeat=len(string)):
            total += stationary[path[0]] * transitions[path[:-1], path[1:]].prod() * emissions[path, string].prod()
        return total

    contexts = list(product(range(2), repeat=2))
    expected = [[probability((*context, code)) / probability(context) for code in range(2)] for context in contexts]
    assert next_symbols(HMM("AB", stationary, transitions, emissions), contexts) == pytest.approx(np.array(expected))


@pytest.mark.parametrize(
    ("material", "length", "count"),
    [
        ({"cycle": "ABCDE"}, 1, 5),
        ({"random": "123456", "avoid": ["repeats", "reversals"]}, 2, 30),
        ({"asrt": "1r2r3r4r"}, 2, 16),
    ],
)
def test_contexts_are_as_long_as_the_rule_needs_and_a_figure_allows(material, length, count):
    contexts = telling_contexts(from_grammar(grammar_of(Material(**material))))
    assert (len(contexts[0]), len(contexts)) == (length, count)
