"""`anova`, with both its tables built, against pingouin on the papers' designs and on 2,000 people."""

import itertools
from collections.abc import Iterator

import numpy as np
import pandas as pd
import pingouin

from benchmarks.timing import Comparison, timed
from seqknow.stats.anova import anova

REPEATS = 20
BUDGET = 0.08  # seconds, for the design that pingouin cannot run

Design = dict[str, int]  # each within factor's number of levels


def run() -> Iterator[Comparison]:
    for people in (6, 2000):
        yield _against_pingouin({"grammaticality": 2, "practice": 4}, people, groups=1)
    for people in (14, 2000):
        yield _against_pingouin({"block": 10}, people, groups=2)
    for people in (12, 2000):
        yield _against_budget({"session": 2, "length": 4, "tail": 2}, people)


def _against_pingouin(design: Design, people: int, groups: int) -> Comparison:
    frame, within = _data(design, people, groups), list(design)
    seconds, table = _ours(frame, design, groups)

    def peer() -> pd.DataFrame:
        if groups > 1:
            return pingouin.mixed_anova(frame, dv="rt", subject="id", within=within[0], between="group")
        return pingouin.rm_anova(frame, dv="rt", subject="id", within=within)

    theirs, expected = timed(peer, REPEATS)
    return Comparison(_work(design, people, groups), seconds, "pingouin", theirs, _agreement(table, expected), 1)


def _against_budget(design: Design, people: int) -> Comparison:
    frame = _data(design, people, groups=2)
    seconds, table = _ours(frame, design, groups=2)
    # Averaging over the other within factors leaves three of the terms, in a design that pingouin can run.
    expected = pingouin.mixed_anova(frame, dv="rt", subject="id", within="length", between="group")
    agreement = _agreement(table[table["term"].isin(["group", "length", "group:length"])], expected)
    return Comparison(_work(design, people, 2), seconds, "80 ms budget", BUDGET, f"{agreement} of pingouin, 3 terms", 1)


def _data(design: Design, people: int, groups: int) -> pd.DataFrame:
    """The groups are equal, where pingouin's type II sums of squares and our type III coincide."""
    cells = itertools.product(range(people), *map(range, design.values()))
    frame = pd.DataFrame(cells, columns=["id", *design])
    return frame.assign(group=frame["id"] % groups, rt=np.random.default_rng(0).normal(400, 30, len(frame)))


def _ours(frame: pd.DataFrame, design: Design, groups: int) -> tuple[float, pd.DataFrame]:
    def both_tables() -> tuple[pd.DataFrame, pd.DataFrame]:
        result = anova(frame, "rt", "id", list(design), ["group"] if groups > 1 else [])
        return result.univariate, result.multivariate

    seconds, (univariate, _) = timed(both_tables, REPEATS)
    return seconds, univariate


def _agreement(ours: pd.DataFrame, theirs: pd.DataFrame) -> str:
    np.testing.assert_allclose(ours["F"], theirs["F"], rtol=1e-6)
    return "F within 1e-6"


def _work(design: Design, people: int, groups: int) -> str:
    shape = " × ".join(map(str, design.values()))
    return f"ANOVA, {shape} within, {people:,} people" + (f" in {groups} groups" if groups > 1 else "")
