import numpy as np
import pandas as pd
import pytest

from seqknow.analysis.comparison.show import bic_table, winners
from seqknow.analysis.comparison.stage import compare_models
from tests.biased_people import MATERIALS, Habits, biased_people
from tests.study.samples import QUICK, flag, study, tables_of_study


def test_random_number_generation_finds_the_order_of_its_chain():
    rng = np.random.default_rng(0)
    digits = [0, 1]
    for _ in range(2000):
        digits.append((digits[-1] + digits[-2]) % 3 if rng.random() < 0.7 else rng.integers(3))
    config = study(generation={}, comparison={"states": [1, 2], "starts": 2})
    flagged = flag(pd.DataFrame({"subject": 1, "task": "generation", "response": pd.Categorical(digits)}), config)
    found = compare_models(flagged, None, config.generation, config.comparison, 1)["comparison"].set_index("model")
    assert found.full_bic.idxmin() == "Markov, order 2"
    counts = np.bincount(digits)
    independent = -2 * counts @ np.log(counts / counts.sum()) + 2 * np.log(len(digits))
    assert found.full_bic[["Markov, order 0", "HMM, 1 state"]].tolist() == pytest.approx([independent] * 2)


def test_sparse_guessing_is_not_taken_for_a_chain_of_high_order():
    digits = np.random.default_rng(0).integers(9, size=100)
    config = study(generation={}, comparison={"states": []})
    flagged = flag(pd.DataFrame({"subject": 1, "task": "generation", "response": digits}), config)
    found = compare_models(flagged, None, config.generation, config.comparison, 1)["comparison"]
    assert (found.full_bic.idxmin(), found.bic.idxmin()) == (0, 3)


def best_models(count, habits, knowledge=0, material=MATERIALS["second_order"], people=16, generated=96):
    config = study(generation={}, comparison={"states": [4], "starts": 2, "iterations": 50})
    best = []
    for seed in range(count):
        options = {"generated": generated, "habits": habits, "knowledge": knowledge}
        trials = biased_people(material, seed, people, blocks=1, trials=3, **options)
        found = tables_of_study(trials, config, "comparison")["comparison"]
        best.append(found.model[found.full_bic.idxmin()])
    return best


@pytest.mark.parametrize("repeat", [0, 0.08])
def test_a_second_order_rule_behind_three_responses_in_ten_is_found(repeat):
    habits = Habits(reversal=1, repeat=repeat, spread=0)
    assert best_models(10, habits, knowledge=0.3).count("Markov, order 2") >= 9


@pytest.mark.parametrize("size", [{}, {"material": {"cycle": "123"}, "people": 6, "generated": 50}])
@pytest.mark.parametrize(("repeat", "order"), [(0, 1), (0.08, 1), (1, 0)])
def test_guessers_are_not_taken_for_a_chain_of_higher_order(size, repeat, order):
    assert set(best_models(5, Habits(reversal=1, repeat=repeat, spread=0), **size)) == {f"Markov, order {order}"}


def test_one_model_under_two_names_is_a_tie():
    material = {"random": "1234"}
    trials = biased_people(material, 1, blocks=1, trials=3, generated=96, habits=Habits(1, 0, spread=0))
    config = study(material=material, generation=QUICK, comparison={"states": [2], "starts": 2})
    tables = tables_of_study(trials, config, "comparison", "distances")
    said = winners(bic_table(tables["comparison"].assign(name="All"), tables["distances"]))
    assert "a tie between “Markov, order 1” and “HMM of the grammar” in 1 data set" in said


def test_ties_and_clear_winners_are_counted_apart():
    excess = pd.DataFrame({"A": [0, 0, 1.5], "B": [2.5, 40, 0]})
    assert winners(excess) == "The best by BIC was “A” in 2 data sets; a tie between “A” and “B” in 1 data set."
