"""The results on reaction time and accuracy."""

from math import nan

import numpy as np
import pandas as pd

from seqknow.design.settings import Design
from seqknow.papers.claims import Finding, claim
from seqknow.papers.visser2007.claims.outcomes import Findings, all_hold, f_finding, is_above, is_below, is_significant
from seqknow.papers.visser2007.criteria import VisserCriteria
from seqknow.papers.visser2007.keyed_rows import Row, f_tests, rows_by
from seqknow.papers.visser2007.reported_tests import LEARNING_TERMS, RT_TESTS
from seqknow.papers.visser2007.settings import EXPERIMENTS


@claim("visser.accuracy.exp?.range")
def accuracy_over_blocks(curves: pd.DataFrame) -> Findings:
    accuracy = curves[curves["curve"] == "accuracy"]
    found = {}
    for experiment, group in EXPERIMENTS.items():
        means = accuracy["mean"][accuracy["group"] == group]
        found[f"visser.accuracy.{experiment}.range"] = Finding(means.min(), upper=means.max())
    return found


@claim("visser.exclusion.exp1.robust")
def dropping_a_participant_changes_no_test(multivariate: pd.DataFrame) -> Finding:
    """Ten of the paper's tests of RT involve Experiment 1. The claim holds if keeping the dropped participant moves
    none of them across p = .05. The value is the number of tests that it moves.
    """
    tests = f_tests(multivariate)
    pairs = [(tests[name, term], tests[f"{name}_all", term]) for name, term in RT_TESTS if name != "exp2"]
    return _same_outcomes(pairs, exceptions=0)


@claim("visser.rt.univariate_same")
def univariate_tests_agree(multivariate: pd.DataFrame, univariate: pd.DataFrame, criteria: VisserCriteria) -> Finding:
    """We run each of the paper's 13 tests of RT in its multivariate form and in its uncorrected univariate form. The
    value is the number of tests that are significant in only one form. The paper says that the results were the same
    "overall", so the claim holds if that number is at most {overall_exceptions}.
    """
    pillai = f_tests(multivariate)
    uncorrected = f_tests(univariate)
    return _same_outcomes([(pillai[test], uncorrected[test]) for test in RT_TESTS], criteria.overall_exceptions)


@claim("visser.rt.exp_difference")
def difference_between_the_experiments(curves: pd.DataFrame, design: Design) -> Finding:
    rt = _by_block(curves, design, "mean")
    return Finding(abs(rt["exp1"] - rt["exp2"]).mean())


@claim("visser.rt.grammatical_only")
def rt_falls_in_grammatical_blocks_only(curves: pd.DataFrame, design: Design, criteria: VisserCriteria) -> Finding:
    """The claim holds if, in both experiments, RT falls by more than {large_fall_percent:g}% from the first grammatical
    block to the last, and the fall from the first random block to the last is less than {random_fall_percent:g}% of
    that fall.
    """
    is_random = _is_random(design)
    outcomes = []
    for rt in _by_block(curves, design, "mean").values():
        grammatical_fall = _fall(rt[~is_random])
        random_fall = _fall(rt[is_random])
        outcomes.append(is_above(grammatical_fall, criteria.large_fall_percent / 100 * rt[0]))
        outcomes.append(is_below(random_fall, criteria.random_fall_percent / 100 * grammatical_fall))
    return Finding(holds=all_hold(*outcomes))


@claim("visser.rt.exp?.practice", "visser.rt.exp?.grammaticality", "visser.rt.exp?.interaction")
def tests_of_learning(curves: pd.DataFrame, multivariate: pd.DataFrame, design: Design) -> Findings:
    """Grammaticality x practice in each experiment, with the direction of each effect."""
    tests = f_tests(multivariate)
    found = {}
    for experiment, rt in _by_block(curves, design, "mean").items():
        for effect, size in _learning_effects(rt, design).items():
            test = tests[experiment, LEARNING_TERMS[effect]]
            found[f"visser.rt.{experiment}.{effect}"] = f_finding(test, is_above(size, 0))
    return found


@claim("visser.rt.session*")
def tests_of_levelling_off(curves: pd.DataFrame, multivariate: pd.DataFrame, design: Design) -> Findings:
    """The effect of block. Only that over Sessions 2 and 3 was significant in the paper, and has a direction."""
    tests = f_tests(multivariate)
    rt = _by_block(curves, design, "mean")
    both = (rt["exp1"] + rt["exp2"]) / 2
    third_is_faster = is_below(_grammatical_mean(both, design, session=3), _grammatical_mean(both, design, session=2))
    return {
        "visser.rt.session2": f_finding(tests["session2", "block"]),
        "visser.rt.sessions23": f_finding(tests["sessions23", "block"], third_is_faster),
        "visser.rt.sessions34": f_finding(tests["sessions34", "block"]),
    }


@claim("visser.discussion.floor")
def trials_until_rt_reaches_its_floor(curves: pd.DataFrame, design: Design) -> Finding:
    rt = _by_block(curves, design, "mean")["exp2"]
    half_width = _by_block(curves, design, "half_width")["exp2"]
    floor = _grammatical_mean(rt, design, session=design.sessions)
    reaches_floor = ~_is_random(design) & (rt - half_width <= floor)
    if not reaches_floor.any():
        return Finding()
    blocks_before = int(reaches_floor.argmax())
    return Finding(blocks_before * design.block_length(design.groups[EXPERIMENTS["exp2"]]))


def _blocks(design: Design) -> np.ndarray:
    return np.arange(1, design.blocks + 1)


def _is_random(design: Design) -> np.ndarray:
    return np.isin(_blocks(design), design.random_blocks)


def _by_block(curves: pd.DataFrame, design: Design, column: str) -> dict[str, np.ndarray]:
    """A column of each experiment's RT curve, with a value for every block of the design."""
    points = rows_by(curves, "group", "block", curve="rt")
    return {
        experiment: np.array([points[group, block][column] for block in _blocks(design).tolist()])
        for experiment, group in EXPERIMENTS.items()
    }


def _grammatical_mean(rt: np.ndarray, design: Design, session: int) -> float:
    chosen = ~_is_random(design) & (design.session_of(_blocks(design)) == session)
    return rt[chosen].mean() if chosen.any() else nan


def _fall(rt: np.ndarray) -> float:
    return rt[0] - rt[-1] if len(rt) else nan


def _learning_effects(rt: np.ndarray, design: Design) -> dict[str, float]:
    """In the last two blocks of each session, each effect as a difference that the paper says is positive."""
    if design.blocks_per_session < 2:
        return dict.fromkeys(LEARNING_TERMS, nan)
    by_session = rt.reshape(design.sessions, design.blocks_per_session)
    grammatical = by_session[:, -2]
    random = by_session[:, -1]
    return {
        "practice": _fall(grammatical + random),
        "grammaticality": (random - grammatical).mean(),
        "interaction": _fall(grammatical) - _fall(random),
    }


def _same_outcomes(pairs: list[tuple[Row, Row]], exceptions: int) -> Finding:
    """In how many pairs of tests just one is significant, and whether that is so in no more than `exceptions`."""
    changed = sum(abs(is_significant(one["p"]) - is_significant(other["p"])) for one, other in pairs)
    return Finding(changed, holds=is_below(changed, exceptions + 1))
