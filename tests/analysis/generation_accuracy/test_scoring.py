import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.analysis.generation_accuracy.scoring import regular_symbols
from seqknow.analysis.trial_materials import Part
from seqknow.material import Material
from tests.analysis.generation.test_runs import only_set
from tests.study.samples import written

SEQUENCE = "ABACDBCADCBD"


def throughout(material):
    return [Part(material, np.arange(1000))]


@pytest.mark.parametrize("noise", [0, 0.15])
@given(cue=st.sampled_from(["", "A", "D"]), run=st.text("abcd", min_size=1, max_size=30))
def test_the_last_two_symbols_decide_under_a_second_order_rule(noise, cue, run):
    found = regular_symbols(only_set(written(p=cue + run)), throughout(Material(second_order=SEQUENCE, noise=noise)), 4)
    for trial, row in enumerate(found):
        last_two = (cue + run[:trial].upper())[-2:]
        if len(set(last_two)) < 2:
            assert np.isnan(row).all()
        else:
            assert row.tolist() == [last_two + symbol in SEQUENCE * 2 for symbol in "ABCD"]


def test_a_cue_is_context_unless_it_is_taken_away():
    data = only_set(written(p="Abc"))
    np.testing.assert_array_equal(
        regular_symbols(data, throughout(Material(cycle="ABCD")), 4), [[0, 1, 0, 0], [0, 0, 1, 0]]
    )
    assert np.isnan(regular_symbols(data.uncued(), throughout(Material(cycle="ABCD")), 4)[0]).all()
