import numpy as np
import pytest

from seqknow.grammar import Grammar
from seqknow.hmm.decode import log_likelihood
from seqknow.hmm.distance import distance
from seqknow.hmm.fit import fit_hmm, grammar_layout
from seqknow.hmm.layout import free_layout
from seqknow.hmm.result import Fit
from seqknow.hmm.runs import read_runs
from seqknow.hmm.search import LEADERS, Search
from tests.hmm.material import ASRT, REBER, VISSER, block, learner, random_model, sample

CYCLE = Grammar.from_arcs((place, symbol, (place + 1) % 12) for place, symbol in enumerate("121342314324"))


def search_of(sequences, grammar, **options):
    return Search(read_runs(sequences, grammar.symbols), grammar_layout(grammar, 0.002), 1e-6, **options)


@pytest.mark.parametrize(("grammar", "knowledge", "people"), [(CYCLE, 0.8, 20), (REBER, 0.6, 80), (VISSER, 0.3, 300)])
def test_the_quick_search_is_as_near_to_the_exhaustive_one_as_another_seed(grammar, knowledge, people):
    # These data settle the distance. With less, it turns on the seed under either search: see benchmarks/search.py.
    sequences = sample(learner(grammar, knowledge), [100] * people, seed=people)
    quick = Fit(search_of(sequences, grammar).quick(300, seed=1), "likelihood")
    exhaustive = [fit_hmm(sequences, grammar, select="likelihood", seed=seed) for seed in (2, 3, 4)]
    distances = [distance(grammar, fit.model) for fit in exhaustive]
    assert len(quick.candidates) == LEADERS
    assert quick.converged
    assert distance(grammar, quick.model) == pytest.approx(distances[0], abs=max(0.01, np.ptp(distances)))
    assert quick.log_likelihood > exhaustive[0].log_likelihood - 2
    assert quick.log_likelihood == pytest.approx(log_likelihood(quick.model, sequences))


def test_little_data_is_searched_exhaustively():
    search = search_of(block(VISSER, 0.3), VISSER)
    np.testing.assert_array_equal(search.quick(300, 1).vectors, search.exhaustive(300, 1).vectors)


def test_threads_change_no_result_of_a_race():
    sequences = sample(learner(ASRT, 0.5), [100] * 4)
    alone = search_of(sequences, ASRT).quick(64, 1)
    np.testing.assert_array_equal(search_of(sequences, ASRT, threads=2).quick(64, 1).vectors, alone.vectors)


def test_a_race_that_is_stopped_by_the_limit_on_iterations_has_not_converged():
    runs = read_runs(sample(random_model(4, "ABCD", seed=0), [1000]))
    found = Search(runs, free_layout(runs.symbols, 6), 1e-6, max_iter=45).quick(16, 1)
    assert len(found) == LEADERS
    assert not found.converged.any()
    assert found.iterations.max() == 5
