import numpy as np
import pytest

from seqknow.grammar import Grammar
from seqknow.hmm.decode import log_likelihood
from seqknow.hmm.distance import distance
from seqknow.hmm.fit import fit_hmm, grammar_layout
from seqknow.hmm.layout import free_layout
from seqknow.hmm.result import Fit
from seqknow.hmm.runs import read_runs
from seqknow.hmm.search import Search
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
    assert len(quick.candidates) == 32
    assert quick.converged
    assert distance(grammar, quick.model) == pytest.approx(distances[0], abs=max(0.01, np.ptp(distances)))
    assert quick.log_likelihood > exhaustive[0].log_likelihood - 2
    assert quick.log_likelihood == pytest.approx(log_likelihood(quick.model, sequences))


@pytest.mark.parametrize("seed", range(3))
def test_with_thin_data_the_quick_search_ends_where_the_exhaustive_one_does_from_that_seed(seed):
    search = search_of(sample(learner(CYCLE, 0.5), [100] * 10, seed=seed), CYCLE)
    quick = Fit(search.quick(300, seed), "likelihood")
    exhaustive = Fit(search.exhaustive(300, seed), "likelihood")
    assert len(quick.candidates) == 32
    assert distance(CYCLE, quick.model) == pytest.approx(distance(CYCLE, exhaustive.model), abs=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_the_quick_search_finds_the_distance_of_nearly_random_sequences(seed):
    search = search_of(sample(learner(REBER, 0.1), [200] * 100, seed=seed), REBER)
    quick = Fit(search.quick(300, seed), "likelihood")
    exhaustive = Fit(search.exhaustive(300, seed), "likelihood")
    assert distance(REBER, quick.model) == pytest.approx(distance(REBER, exhaustive.model), abs=0.01)


def test_much_data_has_fewer_starts_unless_it_is_thin():
    plenty = search_of(sample(learner(CYCLE, 0.9), [200] * 200), CYCLE)
    assert len(plenty.quick(300, 1)) == 16  # a tenth of 88 starts, in full lanes

    runs = read_runs(sample(random_model(4, "ABCD", seed=0), [1000]))
    assert len(Search(runs, free_layout(runs.symbols, 20), 1e-6, max_iter=4).quick(300, 1)) == 32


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
    assert len(found) == 8
    assert not found.converged.any()
    assert found.iterations.max() == 23  # the race may take the other 22
