"""The notation, against the terms that R gives."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seqknow.errors import InputError
from seqknow.stats.mixed.formula import parse_formula


@pytest.mark.parametrize(
    ("typed", "written_out"),
    [
        ("a * b * c", "1 + a + b + c + a:b + a:c + b:c + a:b:c"),
        ("(a + b + c)^2 - b:a", "1 + a + b + c + a:c + b:c"),
        ("a / (b + c) - 1", "0 + a + a:b + a:c"),
        ("(1 | id) + a + a", "1 + a + (1 | id)"),
        ("`a b` * key.rt + (0 + (a + b):c || id)", "1 + `a b` + key.rt + `a b`:key.rt + (0 + a:c + b:c || id)"),
    ],
)
def test_the_terms(typed, written_out):
    assert str(parse_formula(f"y ~ {typed}")) == f"y ~ {written_out}"


@pytest.mark.parametrize("random", ["(1 | id) + (1 | item)", "(1 | id / block)", "(1 | id:block)"])
def test_other_grouping_factors_are_pointed_to_the_trial_table(random):
    with pytest.raises(InputError, match="trial table"):
        parse_formula(f"y ~ a + {random}")


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("log(y) ~ a", "column names only"),
        ("y ~ print('a')", "column names only"),
        ("y ~ a + 1 | id", "out of place"),
        ("y ~ a +", "expected a column, but found its end"),
        ("y ~ " + " * ".join("abcdefghijklmnopqrstuvwxyz"), "more than 256 terms"),
        ("y ~ " + "(" * 5000, "limited to"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(formula, message):
    with pytest.raises(InputError, match=message):
        parse_formula(formula)


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*"ab+-*:/()|^012~`", "(a|id)", "a+", "b*"]), max_size=8))
def test_anything_is_either_refused_or_reads_back_as_itself(tokens):
    parsed = None
    with suppress(InputError):
        parsed = parse_formula(f"y ~ {' '.join(tokens)}")
    if parsed:
        assert [set(term) for term in parse_formula(str(parsed)).fixed] == [set(term) for term in parsed.fixed]
