import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.analysis.trial_labels import as_symbols, assigned, embeddings, seen_codes
from seqknow.errors import InputError
from seqknow.material import Embedded
from seqknow.symbols import MISSING


def marked(most):
    """Codes, some missing, and the starts of their runs."""
    rows = st.lists(st.tuples(st.integers(MISSING, most), st.sampled_from([0, 0, 0, 0, 1])), min_size=1, max_size=60)
    return rows.map(lambda rows: (np.array([c for c, _ in rows]), np.array([True, *(s for _, s in rows[1:])], bool)))


def test_symbols_come_first_whatever_their_spelling():
    column = as_symbols(pd.Series(["b", "space", None, "A", 1.0], dtype=object), ["1", "A", "B", "C"])
    assert list(column.categories) == ["1", "A", "B", "C", "space"]
    assert column.codes.tolist() == [2, 4, MISSING, 1, 0]


def test_symbols_that_differ_in_case_stay_apart():
    assert as_symbols(pd.Series(["a", "A"]), ["A", "a"]).codes.tolist() == [1, 0]


def test_each_person_has_their_own_assignment():
    trials = pd.DataFrame(
        {"subject": [1, 1, 2, 2, 2], "stimulus": [7, 8, 7, 9, None], "map": ["789"] * 2 + ["9,8,7"] * 3}
    )
    assert assigned(trials, "stimulus", "map", list("ABC")).tolist() == ["A", "B", "C", "A", None]


def test_a_stray_key_is_not_the_symbol_of_its_name():
    trials = pd.DataFrame({"subject": 1, "response": list("daq"), "map": "df"})
    assert assigned(trials, "response", "map", list("AB")).tolist() == ["A", "a (unassigned)", "q"]


@pytest.mark.parametrize("own", ["78", "778", None])
def test_a_faulty_assignment_names_the_person(own):
    trials = pd.DataFrame({"subject": ["p1", "p2"], "stimulus": [7, 7], "map": ["789", own]})
    with pytest.raises(InputError, match="subject p2"):
        assigned(trials, "stimulus", "map", list("ABC"))


def test_what_was_seen_is_the_response_in_generation_and_the_stimulus_otherwise():
    trials = pd.DataFrame({"task": ["rt", "rt", "generation", "generation"]})
    trials["stimulus"] = as_symbols(pd.Series(list("ABAA")), list("AB"))
    trials["response"] = as_symbols(pd.Series(list("fjBf")), list("AB"))
    assert seen_codes(trials, 2).tolist() == [0, 1, 1, MISSING]


@given(marked(4))
def test_embeddings_against_a_loop(sequence):
    codes, starts = sequence
    found = embeddings(codes, starts, Embedded(outer="ABC", tokens="XY"), list("ABCXY"))
    head = None
    for t, code in enumerate(codes):
        head = None if starts[t] or code == MISSING else head
        if 0 <= code < 3 and head is not None:
            assert found["embedding_length"][t] == t - head - 1
            assert (found["tail"][t] == "likely") == (code == (codes[head] + 1) % 3)
        else:
            assert np.isnan(found["embedding_length"][t]) and pd.isna(found["tail"][t])
        head = t if 0 <= code < 3 else head
