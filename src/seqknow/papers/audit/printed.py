"""What the audit's checks share: reading a printed number with its rounding, and comparing it with a computed one."""

from collections.abc import Callable, Iterable
from itertools import product
from math import inf
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.papers.published import numbers, rounding
from seqknow.settings import ALPHA
from seqknow.tables import Tables

_SLACK = 1e-9  # for values that lie on the edge of a rounding interval

Span = tuple[float, float]


class Check(NamedTuple):
    id: str
    check: str
    printed: str
    computed: str
    consistent: bool
    note: str = ""


class Printed:
    """One paper's rows of the published table, by their ids less the paper's prefix."""

    def __init__(self, published: pd.DataFrame, prefix: str) -> None:
        paper_rows = published[published["id"].str.startswith(f"{prefix}.")]
        self.prefix = prefix
        self.rows = {row["id"].removeprefix(f"{prefix}."): row for row in paper_rows.to_dict("records")}

    def text(self, name: str, column: str = "value") -> str:
        return self.rows[name][column]

    def __getitem__(self, name: str) -> float:
        return numbers(self.text(name))[0]

    def check(self, name: str, check: str, printed: str, computed: str, consistent: object, note: str = "") -> Check:
        return Check(f"{self.prefix}.{name}", check, _minus(printed), _minus(computed), bool(consistent), note)

    def equals(
        self, name: str, check: str, value: float, span: Span | None = None, column: str = "value", note: str = ""
    ) -> Check:
        """Whether `value`, or anything in the `span` that the rounding of its inputs allows, prints as the paper's."""
        text = self.text(name, column)
        consistent = overlaps(span or (value, value), span_of(text))
        return self.check(name, check, text, _written_beside(value, text), consistent, note)

    def follows(
        self, name: str, check: str, formula: Callable[..., float], *inputs: str, column: str = "value", note: str = ""
    ) -> Check:
        """Whether the paper's number follows by `formula` from the printed `inputs`, given their rounding."""
        return self.equals(name, check, formula(*map(float, inputs)), over_rounding(formula, *inputs), column, note)


def span_of(text: str) -> Span:
    """The values that could have been printed as `text`."""
    if text in ("ns", "significant"):
        return (ALPHA, 1) if text == "ns" else (0, ALPHA)
    value = numbers(text)[0]
    if text[0] in "<>":
        return (-inf, value) if text[0] == "<" else (value, inf)
    return value - rounding(text), value + rounding(text)


def over_rounding(formula: Callable[..., float], *inputs: str) -> Span:
    """The least and the most that `formula` gives for values that round to the `inputs`. NaN rules a value out."""
    candidates = [np.linspace(*span_of(text), 11) for text in inputs]
    results = pd.Series([formula(*values) for values in product(*candidates)])
    return results.min(), results.max()


def overlaps(one: Span, other: Span) -> bool:
    return one[0] <= other[1] + _SLACK and other[0] <= one[1] + _SLACK


def significant(value: float) -> str:
    """Two significant digits, with no exponent."""
    return np.format_float_positional(value, 2, fractional=False)


def _written_beside(value: float, printed: str) -> str:
    """A computed value, to one more decimal than the printed one. Beside a p value or a bound it has two digits."""
    if value % 1 == 0:
        return f"{value:.0f}"
    if printed[0].isdigit() or printed[0] == "-":
        decimals = len(printed.partition(".")[2]) + 1
        return f"{value:.{decimals}f}"
    return significant(value)


def _minus(text: str) -> str:
    return text.replace("-", "−")


class Hypothesis(NamedTuple):
    id: str
    hypothesis: str
    evidence: str
    against: str  # or what it leaves open


def audit_tables(published: pd.DataFrame, checks: Iterable[Check], hypotheses: Iterable[Hypothesis]) -> Tables:
    """`audit` has the facts, a row for each check in the order of the published rows, and `hypotheses` the guesses."""
    place = {name: index for index, name in enumerate(published["id"])}
    return {
        "audit": pd.DataFrame(sorted(checks, key=lambda check: place[check.id])),
        "hypotheses": pd.DataFrame(hypotheses, columns=Hypothesis._fields),
    }
