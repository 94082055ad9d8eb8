import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.papers.claims import Finding, findings_table
from seqknow.papers.verdicts import judge

HUNDRED = [Finding(value, upper=value + 100) for value in range(1, 101)]


def verdict(findings, value, kind="value", basis="predicted", p="", approximate=False):
    row = {"kind": kind, "basis": basis, "value": value, "p": p}
    return judge(row, findings_table(dict(enumerate(findings))), approximate)


@pytest.mark.parametrize(
    ("inside", "on_the_line", "outside"),
    [("20", "3", "-20"), ("80", "99", "120"), ("<20", "<3", "<-20"), ("50 to 150", "50 to 101", "50 to 80")],
)
def test_a_value_agrees_inside_the_central_95_percent(inside, on_the_line, outside):
    outcomes = [verdict(HUNDRED, printed).outcome for printed in (inside, on_the_line, outside)]
    assert outcomes == ["agrees", "undecided", "differs"]


@pytest.mark.parametrize(("printed", "agrees"), [("33", True), ("33.3", True), ("33.0", False), ("34", False)])
def test_an_exact_value_agrees_within_the_printed_rounding(printed, agrees):
    assert verdict([Finding(100 / 3)], printed, basis="exact").outcome == ("agrees" if agrees else "differs")


def test_about_is_approximate_and_a_rounding_is_no_failure():
    near_22 = [Finding(22 + step / 100) for step in range(40)]
    assert [verdict(near_22, printed).outcome for printed in ("about 20", "20", "about 30")] == [
        "agrees",
        "differs",
        "differs",
    ]
    assert verdict([Finding(75_840)], "76000", basis="exact", approximate=True).outcome == "agrees"
    assert verdict([Finding(75_400)], "76000", basis="exact", approximate=True).outcome == "differs"
    assert verdict([Finding(29_000)], "30000", basis="exact").outcome == "differs"


def test_a_test_recurs_with_its_significance_and_direction():
    findings = [
        Finding(-0.8, p=0.01),
        Finding(0.8, p=0.01),
        Finding(-0.8, p=0.01, holds=0),
        Finding(0.1, p=0.6),
        Finding(),
    ]
    assert verdict(findings, "-0.7", "test", p="<0.05").share == 0.2
    assert verdict(findings, "-0.1", "test", p="0.73").share == verdict(findings, "-0.1", "test", p="ns").share == 0.2


def test_a_test_can_agree_in_its_outcome_and_not_in_its_size():
    large = [Finding(300 + step, p=0.001) for step in range(100)]
    judged = verdict(large, "27", "test", p="<0.005")
    assert (judged.outcome, judged.size) == ("agrees", "differs")
    assert verdict(large, "360", "test", p="<0.005").size == "agrees"


@pytest.mark.parametrize(
    ("holds", "runs", "outcome"),
    [(60, 100, "agrees"), (59, 100, "undecided"), (41, 100, "undecided"), (40, 100, "differs"), (2, 2, "undecided")],
)
def test_a_claim_needs_clearly_more_than_half_of_the_replications(holds, runs, outcome):
    findings = [Finding(holds=1)] * holds + [Finding()] * (runs - holds)
    judged = verdict(findings, "claim", "claim")
    assert (judged.outcome, judged.replications) == (outcome, runs)


@pytest.mark.parametrize("runs", [40, 100])
def test_a_value_at_the_true_end_of_the_range_is_seldom_decided(runs):
    draws = np.random.default_rng(0).normal(size=(200, runs))
    outcomes = [verdict([Finding(value) for value in values], "1.960").outcome for values in draws]
    assert outcomes.count("undecided") > 0.88 * len(outcomes)


@given(st.lists(st.integers(-50, 50), min_size=1, max_size=30), st.integers(-90, 90))
def test_a_decided_verdict_never_contradicts_the_range(values, printed):
    judged = verdict([Finding(value) for value in values], str(printed))
    inside = judged.value.low <= printed <= judged.value.high
    assert judged.outcome in ("undecided", "agrees" if inside else "differs")


def test_an_infinite_value_leaves_the_range_defined():
    judged = verdict([*HUNDRED[:9], Finding(np.inf)], "50")
    assert (judged.value, judged.outcome) == ((5, 1, np.inf), "agrees")
