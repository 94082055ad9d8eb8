import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.errors import InputError
from seqknow.settings import Settings, validated
from seqknow.trials.expressions import evaluate, select
from seqknow.trials.syntax import Expression, column_names

NA = None
TRIALS = pd.DataFrame(
    {
        "subject": ["07"] * 5 + ["08"],
        "block": np.array([1, 1, 1, 2, 2, 2], np.int8),
        "stimulus": pd.Categorical(["1", "2", "2", "2", "10", "10"]),
        "response": pd.Categorical([1, 2, None, 3, 10, 1], categories=[10, 3, 2, 1]),
        "rt": [300, 450.5, np.nan, 200, 900, 500],
        "correct": pd.array([True, True, None, False, True, False]),
        "Trial type": ["Random", "Pattern", "Random", None, "Pattern", "a`b"],
        "key_resp.rt": [1, 2, 3, 4, 5, 6],
        "µs": 1,
        "part": pd.Categorical(["1", "2", "first", "3", "1", "2"]),
    },
    index=list("uvwxyz"),
)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("rt / 2 - block", [149, 224.25, NA, 98, 448, 248]),
        ("200 < rt <= 500", [True, True, NA, False, False, True]),
        ("stimulus == 2", [False, True, True, True, False, False]),
        ("stimulus > 2", [False, False, False, False, True, True]),
        ("block == '2'", [False, False, False, True, True, True]),
        ("stimulus == response", [True, True, NA, False, True, False]),
        ("stimulus == block", [True, False, False, True, False, False]),
        ("response not in [1, '2', -1]", [False, False, NA, True, True, False]),
        ("response in []", [False, False, NA, False, False, False]),
        ("lag(stimulus)", [NA, "1", "2", NA, "2", NA]),
        ("lag(rt, n=2)", [NA, NA, 300, NA, NA, NA]),
        ("lag(lag(correct))", [NA, NA, True, NA, NA, NA]),
        ("lag(rt, 50)", [NA] * 6),
        ("'same' if stimulus == lag(stimulus) else 'new'", [NA, "new", "same", NA, "new", NA]),
        ("rt if correct else 0", [300, 450.5, NA, 0, 900, 0]),
        ("correct or block == 1", [True, True, True, False, True, False]),
        ("not correct and\n block == 1", [False, False, NA, False, False, False]),
        ("correct == TRUE", [True, True, NA, False, True, False]),
        ("correct == 'FALSE'", [False, False, NA, True, False, True]),
        ("missing(`Trial type`)", [False, False, False, True, False, False]),
        ("`Trial type` == 'a`b'", [False, False, False, NA, False, True]),
        ("contains(`Trial type`, 'and')", [True, False, True, NA, False, False]),
        ("fill(correct, false)", [True, True, False, False, True, False]),
        ("ceil(key_resp.rt / 2) * µs", [1, 1, 2, 2, 3, 3]),
        ("min(rt, 400, 350) + abs(-block)", [301, 351, NA, 202, 352, 352]),
        ("(stimulus - lag(stimulus)) % 4", [NA, 1, 0, NA, 0, NA]),
        ("part <= 2", [True, True, NA, False, True, True]),
        ("rt ** 0", [1, 1, NA, 1, 1, 1]),
        ("9**9**9", [NA] * 6),
        ("rt / 0", [NA] * 6),
        ("'all'", ["all"] * 6),
    ],
)
def test_values(expression, expected):
    result = evaluate(expression, TRIALS)
    assert [None if pd.isna(value) else value for value in result] == expected
    assert result.index.equals(TRIALS.index)
    assert evaluate(expression, TRIALS[:0]).empty


def test_what_is_missing_is_not_selected_either_way():
    assert select("rt > 400", TRIALS).tolist() == [False, True, False, False, True, True]
    assert select("not rt > 400", TRIALS).tolist() == [True, False, False, True, False, False]


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("stimulis == 1", "no column 'stimulis'. Did you mean 'stimulus'"),
        ("`Trial type` == 'random'", "some are 'Random'"),
        ("`Trial type` not in ['PATTERN']", "some are 'Pattern'"),
        ("subject != 7", "some are '07'"),
        ("'a' * 10**10", "'a' is text"),
        ("`Trial type` > 1", "is text"),
        ("rt", "true or false"),
    ],
)
def test_faults_in_meaning(expression, message):
    with pytest.raises(InputError, match=message):
        select(expression, TRIALS)


class Section(Settings):
    when: Expression


@pytest.mark.parametrize(
    "expression",
    [
        *["__import__('os')", "rt.__class__", "rt.sum()", "rt[0]", "(lambda: 1)()", "[x for x in rt]", "f'{rt}'"],
        *["(x := 1)", "rt = 1", "a & b", "rt is None", "", "lag(rt, -1)", "lag(rt, block)", "abs()", "abs(*rt)"],
        *["rt in block", "rt in [block]", "1j", "9" * 400, "-" * 5000 + "1", "1+" * 4000 + "1", "1" * 10_001],
        *["a # b", "`a", "a\0"],
    ],
    ids=lambda expression: ascii(expression[:20]),
)
def test_anything_else_is_refused_with_the_config(expression):
    with pytest.raises(InputError, match=r"^when: "):
        validated(Section, {"when": expression})


def test_column_names():
    assert column_names("lag(rt) > 1 and `a b` == c.d") == ("rt", "a b", "c.d")
    assert column_names("lag(rt) > 1 and block", lagged=False) == ("block",)


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 2)), min_size=1), st.integers(1, 3))
def test_lag_is_a_shift_within_runs(rows, n):
    trials = pd.DataFrame(rows, columns=["run", "x"])
    expected = trials.groupby(trials["run"].diff().ne(0).cumsum())["x"].shift(n)
    np.testing.assert_array_equal(evaluate(f"lag(x, {n})", trials), expected)


def test_a_column_of_small_whole_numbers_neither_overflows_nor_lacks_a_missing_value():
    trials = pd.DataFrame({"subject": 1, "count": np.array([100, 120, 0], np.int8)})
    assert evaluate("count * count", trials).tolist() == [10_000, 14_400, 0]
    np.testing.assert_array_equal(evaluate("lag(count)", trials), [np.nan, 100, 120])
    np.testing.assert_array_equal(evaluate("count // count", trials), [1, 1, np.nan])
    assert select("count < 1000", trials).all()
