import numpy as np
import pandas as pd
import pytest

from seqknow.errors import InputError
from seqknow.hmm.runs import read_runs


def text(runs):
    """The runs with a bar before each, and cues in lower case."""
    marks = zip(runs.codes, runs.starts, runs.cued, strict=True)
    return "".join("|" * int(start) + ("abc" if cue else "ABC")[code] for code, start, cue in marks)


@pytest.mark.parametrize(
    "sequences",
    [
        ["123", "21"],
        [[1, 2, 3], (2.0, "1")],
        [np.array([1, 2, 3]), [], np.array([2, 1])],
        np.array([[1, 2, 3], [2, 1, np.nan]]),
        [[None, 1, 2, 3, None, np.nan, 2, 1]],
        [pd.Series([1, 2, 3, pd.NA, 2, 1], dtype="Int64")],
        pd.Series([[1, 2, 3], [2, 1]], index=[7, 3]),
        (run for run in ["123", "21"]),
    ],
)
def test_ways_of_writing_the_same_runs(sequences):
    assert text(read_runs(sequences)) == "|ABC|BA"


def test_a_bare_string_is_one_run():
    assert text(read_runs("ABC")) == "|ABC"


def test_a_cue_counts_only_when_a_symbol_follows_it():
    sequences, cues = ["AB", "", [None, "A"], ["A", None, "B"], "C"], ["C", "A", "B", "B", None]
    runs = read_runs(sequences, cues=cues)
    assert (text(runs), runs.observations) == ("|cAB|A|bA|B|C", 6)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([],), "no symbols"),
        (([[None], ""],), "no symbols"),
        ((None,), "sequences must be a list"),
        (({"a": "AB"},), "sequences must be a list"),
        ((pd.DataFrame({"AB": ["A"]}),), "not a data frame"),
        (([1, 2, 3],), r"sequences\[0\] is 1"),
        ((["AB", None],), r"sequences\[1\] is None"),
        ((np.zeros((2, 2, 2)),), "not a list"),
        ((["AX"], "AB"), "Unknown symbol 'X'"),
        ((["AB"], "AB", ["X"]), "Unknown symbol 'X'"),
        ((["AB"], "ABA"), "each symbol once"),
        ((["AB"], ["A", "B", None]), "each symbol once"),
        ((["AB"], None, "AB"), "2 cues for 1 sequences"),
        (([range(300)],), "limit is 256"),
        (([range(10**7 + 1)],), "limit is 10,000,000"),
    ],
)
def test_bad_sequences_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        read_runs(*arguments)
