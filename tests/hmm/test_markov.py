from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.errors import InputError
from seqknow.grammar import Grammar
from seqknow.hmm.decode import log_likelihood
from seqknow.hmm.fit import fit_hmm
from seqknow.hmm.markov import first_order_hmm, fit_markov
from tests.hmm.material import VISSER, block


@given(st.lists(st.text("ABC", min_size=2, max_size=9), min_size=1, max_size=9), st.integers(0, 3), st.integers(0, 1))
def test_a_chain_is_the_relative_frequencies(runs, order, cued):
    seen = Counter((run[max(t - order, 0) : t], run[t]) for run in runs for t in range(cued, len(run)))
    contexts = Counter(context for context, _ in seen.elements())
    fit = fit_markov([run[cued:] for run in runs], order, "ABC", [run[0] for run in runs] if cued else None)
    assert fit.log_likelihood == pytest.approx(sum(n * np.log(n / contexts[past]) for (past, _), n in seen.items()))
    assert (fit.order, fit.parameters, fit.observations) == (order, len(seen) - len(contexts), seen.total())
    assert fit.bic == pytest.approx(-2 * fit.log_likelihood + np.log(seen.total()) * fit.parameters)


@pytest.mark.parametrize("cued", [False, True])
def test_the_first_order_chain_scores_as_the_hmm_with_a_state_for_each_symbol(cued):
    runs = block(VISSER, 0.3)
    runs, cues = ([run[1:] for run in runs], [run[0] for run in runs]) if cued else (runs, None)
    one_node = Grammar.from_arcs((0, symbol, 0) for symbol in "ABCDE")
    chain, hmm = fit_markov(runs, 1, "ABCDE", cues), fit_hmm(runs, one_node, starts=1, floor=0, cues=cues)
    assert (chain.parameters, chain.observations) == (hmm.parameters, hmm.observations)
    assert chain.bic == pytest.approx(hmm.bic)
    model = first_order_hmm(runs, "ABCDE", cues)
    np.testing.assert_allclose(model.transitions, hmm.model.transitions, atol=1e-12)
    assert log_likelihood(model, runs, cues) == pytest.approx(chain.log_likelihood)


@pytest.mark.parametrize("order", [-1, 4, 1.5])
def test_other_orders_are_refused(order):
    with pytest.raises(InputError, match="order must be a whole number from 0 to 3"):
        fit_markov(["ABC"], order)
