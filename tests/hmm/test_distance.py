import numpy as np
import pytest
from scipy.special import xlogy

from seqknow.errors import InputError
from seqknow.grammar import Grammar
from seqknow.hmm.decode import log_likelihood
from seqknow.hmm.distance import distance, distance_with_error, entropy_rate
from seqknow.hmm.fit import fit_hmm
from seqknow.hmm.model import HMM, from_grammar
from tests.hmm.material import ASRT, NO_REVERSALS, REBER, VISSER, block, learner, random_model, sample

CYCLE = Grammar.from_arcs((place, symbol, (place + 1) % 12) for place, symbol in enumerate("ABACDBCADCBD"))
AMBIGUOUS = Grammar.from_arcs([(1, "A", 1, 0.6), (1, "A", 2), (1, "B", 2), (2, "B", 2, 0.7), (2, "A", 1)])


def guessing(symbols):
    size = len(symbols)
    return HMM(symbols, np.full(size, 1 / size), (1 - np.eye(size)) / (size - 1), np.eye(size))


def equation_1(grammar, model):
    """The paper's sampled distance, with its sign corrected, and its standard error."""
    codes = grammar.walk(np.random.default_rng(1).random(20 * 5000)).reshape(20, -1)
    true, anywhere = from_grammar(grammar), np.full(len(model.initial), 1 / len(model.initial))
    fitted = HMM(model.symbols, anywhere, model.transitions, model.emissions)
    # The first symbols are left out, since how a string begins is no part of a rate.
    each = [
        (
            log_likelihood(true, [s])
            - log_likelihood(fitted, [s])
            - log_likelihood(true, [s[:100]])
            + log_likelihood(fitted, [s[:100]])
        )
        / (len(s) - 100)
        for s in np.array(grammar.symbols)[codes]
    ]
    return np.mean(each), np.std(each, ddof=1) / np.sqrt(len(each))


def test_entropy_rates():
    assert entropy_rate(VISSER) == pytest.approx(0.6 * np.log(2))
    assert entropy_rate(ASRT) == pytest.approx(np.log(4) / 2)
    assert entropy_rate(CYCLE) == 0
    blocks = [-sum(xlogy(p, p) for p in AMBIGUOUS.ngrams(length).values()) for length in (11, 12)]
    assert entropy_rate(AMBIGUOUS) == pytest.approx(blocks[1] - blocks[0], abs=1e-6)


@pytest.mark.parametrize(
    ("grammar", "expected"),
    [(VISSER, np.log(3) - 0.6 * np.log(2)), (NO_REVERSALS, np.log(5 / 4)), (CYCLE, np.log(3))],
)
def test_guessing_without_repeats(grammar, expected):
    assert distance_with_error(grammar, guessing(grammar.symbols)) == pytest.approx((expected, 0), abs=1e-9)


@pytest.mark.parametrize("grammar", [VISSER, REBER, ASRT, NO_REVERSALS, CYCLE, AMBIGUOUS])
def test_a_grammar_is_at_no_distance_from_itself(grammar):
    assert distance(grammar, from_grammar(grammar)) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("grammar", "model", "exact"),
    [
        (VISSER, lambda: fit_hmm(block(VISSER, 0.3), VISSER, starts=16).model, True),
        (VISSER, lambda: random_model(5, "DXBCA", 0), None),  # other symbols, in another order
        (REBER, lambda: learner(REBER, 0.5), True),
        (CYCLE, lambda: learner(CYCLE, 0.8), True),
        (ASRT, lambda: learner(ASRT, 0.8), False),
        (NO_REVERSALS, lambda: fit_hmm(sample(guessing(range(1, 7)), [900]), NO_REVERSALS, starts=1).model, False),
    ],
)
def test_the_distance_matches_the_papers_sampled_one(grammar, model, exact):
    model = model()
    (value, error), (sampled, sampled_error) = distance_with_error(grammar, model), equation_1(grammar, model)
    assert value == pytest.approx(sampled, abs=4 * np.hypot(error, sampled_error) + 1e-4)
    assert error < 0.003
    assert exact is None or (error == 0) == exact
    assert distance(grammar, model) == value


@pytest.mark.parametrize("grammar", [VISSER, NO_REVERSALS])
def test_a_model_that_rules_out_a_legal_string_is_infinitely_far(grammar):
    model = learner(grammar, 0.5)
    transitions = model.transitions * (1 - model.emissions[:, :1] * model.emissions[:, 1])  # never A then B
    crippled = HMM(model.symbols, model.initial, transitions / transitions.sum(axis=1, keepdims=True), model.emissions)
    assert distance_with_error(grammar, crippled) == (np.inf, 0)
    assert distance(grammar, guessing(grammar.symbols[1:])) == np.inf


def test_swapped_arguments_are_refused():
    with pytest.raises(InputError, match="a Grammar and then a model"):
        distance(from_grammar(VISSER), VISSER)
