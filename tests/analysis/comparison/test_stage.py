import numpy as np
import pandas as pd
import pytest

from seqknow.analysis.comparison.stage import compare_models
from tests.study.samples import flag, study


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
    assert found.full_parameters.tolist() == [8, 80, 728, 6560]
    assert (found.full_bic.idxmin(), found.bic.idxmin()) == (0, 3)
