"""The results on reaction time and accuracy."""

from math import nan

import numpy as np
import pandas as pd

from seqknow.design.settings import Design
from seqknow.papers.claims import Finding
from seqknow.papers.visser2007.blocks import mean_rt
from seqknow.papers.visser2007.claims.lookup import Findings, Rows, f_finding, positive
from seqknow.papers.visser2007.names import EXPERIMENTS, LEARNING_TERMS, PLATEAUS, REPORTED
from seqknow.settings import ALPHA

LARGE_FALL = 0.1  # of the first block's RT


def rt_findings(design: Design, curves: pd.DataFrame, multivariate: Rows, univariate: Rows) -> Findings:
    blocks = np.arange(1, design.blocks + 1)
    random, session = np.isin(blocks, design.random_blocks), design.session_of(blocks)
    own = {key: mean_rt(curves, group).reindex(blocks) for key, group in EXPERIMENTS.items()}
    rt = {key: curve["mean"].to_numpy() for key, curve in own.items()}
    found = {"rt.exp_difference": Finding(abs(rt["exp1"] - rt["exp2"]).mean())}

    accuracy = curves[curves["curve"] == "accuracy"]
    margins = []
    for key, group in EXPERIMENTS.items():
        correct = accuracy["mean"][accuracy["group"] == group]
        found[f"accuracy.{key}.range"] = Finding(correct.min(), correct.max())
        for name, effect in _effects(rt[key], design).items():
            found[f"rt.{key}.{name}"] = f_finding(multivariate[key, LEARNING_TERMS[name]], effect)
        fall = _fall(rt[key][~random])
        margins += [fall - LARGE_FALL * rt[key][0], fall / 2 - _fall(rt[key][random])]
    found["rt.grammatical_only"] = Finding(holds=positive(*margins))

    both = (rt["exp1"] + rt["exp2"]) / 2
    second, third = (_mean(both[~random & (session == number)]) for number in (2, 3))
    for name in PLATEAUS:
        found[f"rt.{name}"] = f_finding(multivariate[name, "block"], second - third if name == "sessions23" else nan)

    level = _mean(rt["exp2"][~random & (session == design.sessions)])
    reached = blocks[~random & (rt["exp2"] - own["exp2"]["half_width"].to_numpy() <= level)]
    length = design.block_length(design.groups[EXPERIMENTS["exp2"]]) if len(reached) else nan
    found["discussion.floor"] = Finding((min(reached, default=nan) - 1) * length)

    everyone = [(test, (f"{test[0]}_all", test[1])) for test in REPORTED if test[0] != "exp2"]
    found["exclusion.exp1.robust"] = _same([(multivariate[a]["p"], multivariate[b]["p"]) for a, b in everyone])
    found["rt.univariate_same"] = _same([(multivariate[test]["p"], univariate[test]["p"]) for test in REPORTED])
    return found


def _effects(rt: np.ndarray, design: Design) -> dict[str, float]:
    """In the last two blocks of each session, each effect as a difference that the paper says is positive."""
    if design.blocks_per_session < 2:
        return dict.fromkeys(LEARNING_TERMS, nan)
    grammatical, random = rt.reshape(design.sessions, -1)[:, -2:].T
    return {
        "practice": _fall(grammatical + random),
        "grammaticality": (random - grammatical).mean(),
        "interaction": _fall(grammatical) - _fall(random),
    }


def _fall(rt: np.ndarray) -> float:
    return rt[0] - rt[-1] if len(rt) else nan


def _mean(rt: np.ndarray) -> float:
    return rt.mean() if len(rt) else nan


def _same(pairs: list[tuple[float, float]]) -> Finding:
    """How many pairs of p values lie on opposite sides of alpha, and whether none does."""
    p = np.array(pairs, float)
    changed = nan if np.isnan(p).any() else np.not_equal(*(p < ALPHA).T).sum()
    return Finding(changed, holds=positive(1 - changed))
