"""Checks of the design, the grammar and the tests' degrees of freedom, as the paper prints them."""

from collections.abc import Iterator

import numpy as np
from scipy.special import fdtrc

from seqknow.design.stimuli import grammar_of
from seqknow.material import Material
from seqknow.papers.audit.printed import Check, Printed, significant
from seqknow.papers.audit.statistics import f_test, r_test
from seqknow.papers.published import numbers
from seqknow.papers.visser2007.claims import grammar_and_design

# What each of the grammar's exact results is, in the audit's words.
GRAMMAR_RESULTS = {
    "grammar.p_adbd": "The probability of ADBD in the grammar",
    "grammar.p_bcabcd": "The probability of BCABCD in the grammar",
    "hmm.states": "States of the grammar's HMM",
    "hmm.grammar_nonzero": "Non-zero transitions of the grammar's HMM",
    "hmm.free.transition": "Free transition parameters",
    "hmm.free.initial": "Free initial-state parameters",
    "hmm.free.total": "Free parameters in all",
}


def design_checks(paper: Printed) -> Iterator[Check]:
    in_sessions = paper["design.sessions"] * paper["design.blocks_per_session"]
    yield paper.equals("design.blocks", "Sessions × blocks in a session", in_sessions)
    yield paper.equals("hmm.datasets", "One data set for each block", paper["design.blocks"])

    both_tasks = paper["design.exp2.rt_trials"] + paper["design.exp2.gen_trials"]
    yield paper.equals("design.exp2.block_trials", "RT trials + generation trials in a block", both_tasks)

    yield from _experiment_checks(paper, 1, rt_trials=paper["design.exp1.block_trials"])
    yield from _experiment_checks(paper, 2, rt_trials=paper["design.exp2.rt_trials"])
    yield _runs_add_up(paper, "rt", "RT")
    yield _runs_add_up(paper, "gen", "generation")

    chance = grammar_and_design.percent_by_guessing(paper["design.choices"])
    yield paper.equals("gen.chance", "Percent correct by guessing without repeats", chance)


def _experiment_checks(paper: Printed, number: int, rt_trials: float) -> Iterator[Check]:
    """`rt_trials` are those of one person's block."""
    blocks = paper["design.blocks"]
    trials = blocks * paper[f"design.exp{number}.block_trials"]
    yield paper.equals(f"design.exp{number}.trials", f"Blocks × trials in a block, Experiment {number}", trials)

    name = f"outliers.exp{number}.total"
    total = paper[f"design.exp{number}.n"] * blocks * rt_trials
    is_rounded = paper[name] != total and paper[name] == round(total, -3)
    note = "The paper rounds this total to the nearest thousand." if is_rounded else ""
    check = f"Participants × RT trials for each, Experiment {number}"
    yield paper.check(name, check, paper.text(name), f"{total:.0f}", paper[name] == total or is_rounded, note)

    name = f"accuracy.exp{number}.mean"
    printed_range = paper.text(f"accuracy.exp{number}.range")
    low, high = numbers(printed_range)
    check = f"Mean accuracy lies within the range over blocks, Experiment {number}"
    yield paper.check(name, check, paper.text(name), printed_range, low <= paper[name] <= high)


def _runs_add_up(paper: Printed, task: str, task_in_words: str) -> Check:
    name = f"design.exp2.{task}_trials"
    runs = paper[f"design.exp2.{task}_runs"]
    shortest, longest = numbers(paper.text(f"design.exp2.{task}_run_length"))
    least = runs * shortest
    most = runs * longest
    check = f"The runs of {task_in_words} trials can add up to a block's total"
    return paper.check(name, check, f"{paper[name]:.0f}", f"{least:.0f} to {most:.0f}", least <= paper[name] <= most)


def grammar_checks(paper: Printed, material: Material) -> Iterator[Check]:
    found = grammar_and_design.worked_strings(material) | grammar_and_design.size_of_the_hmm(material)
    for name, check in GRAMMAR_RESULTS.items():
        yield paper.equals(name, check, found[f"visser.{name}"].value)

    bac = grammar_and_design.bac_is_illegal(material)
    yield paper.check("grammar.bac_illegal", "The probability of BAC in the grammar", "0", f"{bac.value:g}", bac.holds)

    name = "gen.last_pair.mean"
    ceiling = _best_percent_correct(material)
    check = "Prediction accuracy is below that of someone who knows the grammar"
    yield paper.check(name, check, paper.text(name), f"at most {ceiling:.0f}", paper[name] <= ceiling)


def _best_percent_correct(material: Material) -> float:
    """Of someone who always names the likeliest arc out of the present node."""
    grammar = grammar_of(material)
    likeliest = np.zeros(len(grammar.nodes))
    np.maximum.at(likeliest, grammar.arrays.source, grammar.arrays.probability)
    return float(100 * grammar.stationary @ likeliest)


def anova_checks(paper: Printed) -> Iterator[Check]:
    people = {1: paper["design.exp1.n"] - paper["exclusion.exp1.subjects"], 2: paper["design.exp2.n"]}
    practice_df = paper["design.sessions"] - 1
    for number, n in people.items():
        for effect, df1 in {"practice": practice_df, "grammaticality": 1, "interaction": practice_df}.items():
            design = f"a multivariate test on {n:.0f} people"
            yield from f_test(paper, f"rt.exp{number}.{effect}", (df1, n - df1), design)

    everyone = sum(people.values())
    for name, sessions in {"session2": 1, "sessions23": 2, "sessions34": 2}.items():
        blocks = _grammatical_blocks(paper, sessions)
        design = f"a multivariate test of {blocks:.0f} blocks on {everyone:.0f} people in two groups"
        note = "The paper does not say who is in this test. We take both experiments, with experiment as a factor."
        yield from f_test(paper, f"rt.{name}", (blocks - 1, everyone - blocks), design, note)

    n = people[2]
    pairs = _grammatical_blocks(paper, paper["design.sessions"]) / 2
    strictest_p = fdtrc(1, n - 1, paper["gen.practice"])
    design = f"an uncorrected univariate test of {pairs:.0f} pairs of blocks on {n:.0f} people"
    note = f"The strictest correction for sphericity would give p = {significant(strictest_p)}."
    yield from f_test(paper, "gen.practice", (pairs - 1, (pairs - 1) * (n - 1)), design, note)


def block_correlation_checks(paper: Printed) -> Iterator[Check]:
    blocks = {
        "distance.r.all": paper["design.blocks"],
        "distance.r.grammatical": _grammatical_blocks(paper, paper["design.sessions"]),
        "distance.r.sessions12": _grammatical_blocks(paper, sessions=2),
        "distance.r.sessions34": _grammatical_blocks(paper, sessions=2),
        "distance.trend.session3": _grammatical_blocks(paper, sessions=1),
        "distance.trend.session4": _grammatical_blocks(paper, sessions=1),
    }
    for name, n in blocks.items():
        yield r_test(paper, name, n, "blocks")


def _grammatical_blocks(paper: Printed, sessions: float) -> float:
    """One block of each session is random."""
    return sessions * (paper["design.blocks_per_session"] - 1)
