"""The tests whose power is estimated, through the functions that analyse a study."""

import math
import warnings
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.selection import aggregate_of, measured
from seqknow.analysis.settings import Selection
from seqknow.errors import InputError, listing
from seqknow.stats.anova import Anova, anova
from seqknow.stats.cells import DroppedSubjectsWarning
from seqknow.study.power.settings import Learning
from seqknow.study.runner import Pipeline


class TestResult(NamedTuple):
    estimate: float = math.nan
    p: float = math.nan


def cell_values(flagged: pd.DataFrame, tested: np.ndarray, learning: Learning) -> pd.DataFrame:
    """Each person's RT in each cell: `subject`, the tested factor, any others that vary, and `rt`."""
    factor = str(learning.factor)
    selection = Selection(measure=learning.measure, where=learning.where, within=[factor, *learning.within])
    frame = measured(flagged, selection)
    frame = frame[tested[frame.index]].rename(columns={learning.measure: "rt"})
    cells = frame.groupby(list(frame.columns[:-1]), observed=True, as_index=False).agg(aggregate_of(selection))
    levels = cells[factor].unique()
    if len(levels) != 2:
        raise InputError(
            f"the factor {factor!r} needs two levels among the tested trials, and has {listing(levels) or 'none'}. "
            "Give the design a random block or the material some noise, or name another factor."
        )
    return cells.drop(columns=[name for name in learning.within if cells[name].nunique() < 2])


def learning_effect(cells: pd.DataFrame) -> TestResult:
    """The main effect of the tested factor, in ms."""
    result = _anova(cells, between=[])
    if result is None:
        return TestResult()
    contrast = result.contrasts(cells.columns[1])
    return TestResult(contrast["difference"].iloc[0], contrast["p"].iloc[0])


def group_difference(planned: pd.DataFrame, other: pd.DataFrame) -> TestResult:
    """The interaction with group: the planned group's learning effect minus the other's."""
    # Both groups number their people from 0, so one takes the even numbers and the other the odd ones.
    groups = [
        cells.assign(subject=2 * cells["subject"].cat.codes.astype(int) + side, side=side)
        for side, cells in enumerate([planned, other])
    ]
    result = _anova(pd.concat(groups, ignore_index=True), between=["side"])
    if result is None:
        return TestResult()
    first, second = result.contrasts(planned.columns[1], "side")["difference"]
    tests = result.univariate
    return TestResult(first - second, tests["p"][tests["term"] == f"side:{planned.columns[1]}"].iloc[0])


def knowledge(ends: pd.DataFrame, pipeline: Pipeline, seed: int) -> dict[str, TestResult]:
    """From the first and last grammatical blocks: the fall in distance, and the last one's correlation with RT.

    A single fall has no p of its own. It gets one from the replications without learning.
    """
    blocks = ends["block"].unique()
    if ends["block"][usable(ends, "generation")].nunique() < len(blocks):
        return {"distance": TestResult(), "correlation": TestResult()}
    fitted = pipeline.run(["distances"], {"flagged": ends}, seed=seed)
    distance = fitted["distances"]["distance"]
    last = ends[ends["block"] == blocks[-1]].reset_index(drop=True)
    model = fitted["models"].query(f"set == {len(blocks)}").assign(set=1)  # it is the only set of the last block
    test = pipeline.run(["correlations"], {"flagged": last, "models": model})["correlations"].iloc[0]
    return {
        "distance": TestResult(distance.iloc[0] - distance.iloc[-1]) if len(blocks) > 1 else TestResult(),
        "correlation": TestResult(test["r_trans"], test["p_trans"]),
    }


def _anova(cells: pd.DataFrame, between: list[str]) -> Anova | None:
    """None where too few people have a value in every cell: such a study would have found nothing."""
    within = [name for name in cells.columns if name not in ("subject", "rt", *between)]
    with warnings.catch_warnings(action="ignore", category=DroppedSubjectsWarning):
        try:
            return anova(cells, "rt", "subject", within, between)
        except InputError:
            return None
