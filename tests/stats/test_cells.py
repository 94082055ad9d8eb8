import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.stats.cells import cell_values


@pytest.mark.parametrize("aggregate", ["mean", "median"])
@given(seed=st.integers(0, 999), size=st.integers(1, 80))
def test_cell_values_are_those_of_pandas_with_missing_levels_and_values(aggregate, seed, size):
    rng = np.random.default_rng(seed)
    trials = pd.DataFrame(
        {
            "subject": pd.Categorical.from_codes(rng.integers(3, size=size), ["p2", "p10", "p1"]),
            "block": rng.integers(1, 4, size),
            "length": rng.choice([np.nan, 0.5, 2], size),
            "rt": np.where(rng.random(size) < 0.3, np.nan, rng.normal(400, 50, size)),
        }
    )
    factors = ["subject", "block", "length"]
    groups = trials.groupby(factors, observed=True, dropna=False, as_index=False)["rt"]
    expected = groups.agg(rt=aggregate, trials="size").sort_values(factors, na_position="first", ignore_index=True)
    cells, counts = cell_values(trials, "rt", aggregate)
    pd.testing.assert_frame_equal(cells.assign(trials=counts), expected)
