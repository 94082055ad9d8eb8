import numpy as np
import pytest

from seqknow.errors import InputError
from seqknow.grammar import Grammar
from seqknow.hmm.decode import log_likelihood
from seqknow.hmm.model import HMM, from_grammar, grammar_states
from tests.hmm.material import ASRT, NO_REVERSALS, REBER, VISSER


def test_the_papers_grammar_has_seven_states_and_ten_transitions():
    model = from_grammar(VISSER)
    assert ["".join(state) for state in grammar_states(VISSER)] == ["A3", "A4", "B2", "B6", "C5", "D1", "D4"]
    assert model.emissions.argmax(axis=1).tolist() == [0, 0, 1, 1, 2, 3, 3]
    assert np.count_nonzero(model.transitions) == 10


@pytest.mark.parametrize("grammar", [VISSER, REBER, ASRT, NO_REVERSALS])
def test_a_grammars_model_is_stationary_and_emits_its_strings(grammar):
    model = from_grammar(grammar)
    np.testing.assert_allclose(model.initial @ model.transitions, model.initial)
    for string, frequency in list(grammar.ngrams(4).items())[:40]:
        assert log_likelihood(model, [string]) == pytest.approx(np.log(frequency))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (("AB", [1], [[1]], [[1]]), r"emissions must have the shape \(1, 2\)"),
        (("A", [1], [[0.5]], [[1]]), "transitions must hold probabilities"),
        (("A", [np.nan], [[1]], [[1]]), "initial must hold probabilities"),
        (("AB", [1], [[1]], [[2, -1]]), "emissions must hold probabilities"),
        (("A", [1], "x", [[1]]), "array of numbers"),
        (((1, "1"), [1], [[1]], [[1, 0]]), "symbol twice"),
    ],
)
def test_an_invalid_model_is_refused(fields, message):
    with pytest.raises(InputError, match=message):
        HMM(*fields)


def test_a_grammar_with_too_many_states_is_refused():
    with pytest.raises(InputError, match="1200 states, and the limit is 1000"):
        from_grammar(Grammar.from_arcs((node, symbol, (node + 1) % 600) for node in range(600) for symbol in "AB"))
