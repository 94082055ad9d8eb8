import numpy as np
import pandas as pd
import pytest

from seqknow.errors import InputError
from seqknow.papers.claims import Finding, findings_table
from seqknow.papers.ledger import build_ledger
from seqknow.papers.verdicts import judge

HUNDRED = [Finding(value, upper=value + 100) for value in range(1, 101)]


def row(value, kind="value", basis="predicted", p="", id="a"):
    return {
        "id": id,
        "kind": kind,
        "basis": basis,
        "value": value,
        "p": p,
        "paper": "",
        "quantity": "",
        "df1": "",
        "df2": "",
    }


def verdict(findings, *arguments, **keywords):
    return judge(row(*arguments, **keywords), findings_table(dict(enumerate(findings))))


@pytest.mark.parametrize(
    ("inside", "outside"),
    [("3", "2"), ("about 98", "99"), ("<4", "<3"), ("50 to 150", "50 to 99"), ("3 to 198", "1 to 150")],
)
def test_a_value_agrees_inside_the_central_95_percent(inside, outside):
    assert verdict(HUNDRED, inside).agrees
    assert not verdict(HUNDRED, outside).agrees


@pytest.mark.parametrize(("printed", "agrees"), [("33", True), ("33.3", True), ("33.0", False), ("34", False)])
def test_an_exact_value_agrees_within_the_printed_rounding(printed, agrees):
    assert verdict([Finding(100 / 3)], printed, basis="exact").agrees == agrees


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


def test_a_claim_needs_half_of_the_replications():
    assert verdict([Finding(holds=1), Finding(holds=0)], "claim", "claim").agrees
    assert not verdict([Finding(holds=1), Finding(holds=0), Finding()], "claim", "claim").agrees


def test_an_infinite_value_leaves_the_range_defined():
    assert verdict([*HUNDRED[:9], Finding(np.inf)], "50").value == (5, 1, np.inf)


@pytest.fixture
def ledger(tmp_path):
    notes = tmp_path / "notes.yaml"
    notes.write_text("[{ids: [b], reason: Its own reason.}, {ids: ['*'], where: page.html, reason: A general one.}]")
    audit = pd.DataFrame({"id": ["a", "a"], "printed": ["1", "2"], "computed": ["1", "3"], "consistent": [True, False]})
    audit = audit.assign(check="The sum", note="")
    findings = findings_table({"a": Finding(1), "b": Finding(2)})
    return lambda *rows: build_ledger(pd.DataFrame(rows), audit, [str(notes)], replicated_findings=findings)["ledger"]


def test_the_ledger_gives_a_reason_only_where_a_row_differs(ledger):
    table = ledger(row("1"), row("5", id="b"), row("7", basis="assumed", id="c"), row("figure", "figure", id="d"))
    assert table.verdict.tolist() == ["agrees", "differs", "not tested", "not tested"]
    assert table.note[:2].tolist() == ["The sum: printed 2, computed 3.", "Its own reason."]
    assert table.consistent.tolist() == [False, pd.NA, pd.NA, pd.NA]


def test_a_row_cannot_go_untested_in_silence(ledger):
    with pytest.raises(InputError, match="no analysis gives a finding"):
        ledger(row("1", id="new"))
