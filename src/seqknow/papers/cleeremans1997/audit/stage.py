"""Checks of the numbers that Cleeremans and Destrebecqz (1997) print."""

from collections.abc import Iterator
from math import sqrt

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from seqknow.design.settings import Design, Group
from seqknow.material import Embedded, Material
from seqknow.papers.audit.printed import (
    Check,
    Hypothesis,
    Printed,
    audit_tables,
    over_rounding,
    overlaps,
    significant,
    span_of,
)
from seqknow.papers.audit.statistics import f_test
from seqknow.papers.cleeremans1997.schedule import embedding_lengths
from seqknow.papers.cleeremans1997.settings import FLAT, INCREMENTAL
from seqknow.papers.published import numbers
from seqknow.stats.student import two_sided_p
from seqknow.tables import Tables

SESSIONS, LENGTHS = 2, 4  # the levels of these factors in the paper's ANOVA


def audit(published: pd.DataFrame) -> Tables:
    paper = Printed(published, "cd")
    checks = [*design_checks(paper), *schedule_checks(paper), *anova_checks(paper)]
    return audit_tables(published, checks, [schedule_hypothesis(paper)])


def design_checks(paper: Printed) -> Iterator[Check]:
    trials = paper["design.sessions"] * paper["design.blocks_per_session"] * paper["design.block_trials"]
    yield paper.equals("design.trials", "Sessions × blocks × trials", trials)
    yield paper.equals("design.n", "Two conditions × the rows of the Latin square", 2 * paper["design.choices"])
    yield paper.equals("grammar.p_unlikely", "1 − the probability of the likely tail", 1 - paper["grammar.p_likely"])


def loop_levels(paper: Printed) -> np.ndarray:
    """The loop probabilities of the Incremental condition, in order."""
    first, last = numbers(paper.text("schedule.incremental"))
    return np.linspace(first, last, round((last - first) / paper["schedule.step"]) + 1)


def schedule_checks(paper: Printed) -> Iterator[Check]:
    levels, sessions, every = loop_levels(paper), paper["design.sessions"], paper["schedule.every"]
    check = f"Sessions for each of {len(levels)} loop probabilities, in {sessions:.0f} sessions"
    note = f"The printed schedule would take {every * len(levels):.0f} sessions."
    yield paper.equals("schedule.every", check, sessions / len(levels), note=note)

    ninth = levels[min(int(8 // every), len(levels) - 1)]
    check = "The printed schedule has reached its last loop probability by session 9"
    note = "This depends on the printed number of sessions between steps."
    yield paper.check("schedule.converge", check, f"{levels[-1]:.2f}", f"{ninth:.2f}", ninth == levels[-1], note)

    last, flat = paper.text("schedule.incremental").split()[-1], paper.text("schedule.flat")
    check = "Incremental ends at Flat's loop probability, as the two are said to become identical"
    note = "The one is the other cut short, not rounded." if flat != last and flat.startswith(last) else ""
    yield paper.check("schedule.incremental", check, last, flat, overlaps(span_of(last), span_of(flat)), note)

    groups = {FLAT: Group(size=1), INCREMENTAL: Group(size=1, schedule={"loop": [levels[0]]})}
    material = Material(embedded=Embedded(outer=list("ABC"), tokens=list("XYZ")), loop=float(flat))
    lengths = embedding_lengths(material, Design(blocks_per_session=1, trials=1, groups=groups))["lengths"]
    wide = lengths.pivot(index="embedding_length", columns="group", values=["count", "share"])
    count, share = ((wide[measure][FLAT] > wide[measure][INCREMENTAL]).idxmax() for measure in ("count", "share"))
    check = "The shortest embedding that is at first more frequent in Flat, in a given number of trials"
    note = f"As a share of embeddings, it is length {share}."
    yield paper.check("lengths.reversal", check, "3", str(count), count == 3, note)


def schedule_hypothesis(paper: Printed) -> Hypothesis:
    levels, sessions = len(loop_levels(paper)), paper["design.sessions"]
    every = sessions / levels
    return Hypothesis(
        "cd.schedule.every",
        f"The loop probability rose every {every:g} sessions.",
        f"Then its {levels} values fill the {sessions:.0f} sessions, and the conditions first agree in session "
        f"{sessions - every + 1:g}. The text says that they are identical in sessions 9 and 10.",
        "Steps at unequal intervals could do the same.",
    )


def anova_checks(paper: Printed) -> Iterator[Check]:
    n, tail, interaction = paper["design.n"], "human.tail", "human.tail_x_length"
    yield from f_test(paper, tail, (1, n - 2), f"a test on {n:.0f} people in two groups")
    least = significant(fdtrc(1, n - 2, paper[interaction]))
    design = f"an uncorrected univariate test of {LENGTHS} lengths on {n:.0f} people in two groups"
    note = f"The strictest correction for sphericity would give p = {least}."
    yield from f_test(paper, interaction, (LENGTHS - 1, (LENGTHS - 1) * (n - 2)), design, note)

    # An advantage is the difference of two means of this many cell means, so it adds cells / 2 x its square to SS.
    cells, mse, mse_by_length = n * SESSIONS, paper[f"{tail}.mse"], paper[f"{interaction}.mse"]

    def advantages(first: float, second: float, f: float) -> np.ndarray:
        """The F for tail fixes the mean. Lengths 3 and 4 are taken as equal, which makes the interaction least."""
        rest = (LENGTHS * sqrt(f * mse / (LENGTHS * cells / 2)) - first - second) / (LENGTHS - 2)
        return np.array([first, second, rest, rest])

    def least_f(first: float, second: float, f: float) -> float:
        return float(cells / 2 * advantages(first, second, f).var(ddof=1) / mse_by_length)

    inputs = paper.text("human.advantage.l1"), paper.text("human.advantage.l2"), paper.text(tail)
    implied = advantages(*map(float, inputs))
    possible = over_rounding(least_f, *inputs)[0] <= span_of(paper.text(interaction))[1]
    check = f"The least F for tail × length that advantages of {inputs[0]} and {inputs[1]} ms allow, given F for tail"
    note = f"The implied mean is {implied.mean():.1f} ms, which leaves {implied[2]:.1f} ms for lengths 3 and 4."
    for name in ("human.advantage.l1", "human.advantage.l2", f"{tail}.mse", f"{interaction}.mse"):
        yield paper.check(name, check, paper.text(interaction), f"{least_f(*map(float, inputs)):.3f}", possible, note)

    se = sqrt(2 * (mse + (LENGTHS - 1) * mse_by_length) / LENGTHS / cells)
    for name, advantage in zip(("l1", "l2", "l3plus"), implied, strict=False):
        p, name = float(two_sided_p(advantage / se, n - 2)), f"human.contrast.{name}"
        check = f"p of an advantage of {advantage:.0f} ms, with the error pooled from the two printed MSe"
        note = f"t({n - 2:.0f}) = {advantage / se:.2f}. The paper's own error terms are not printed."
        yield paper.equals(name, check, p, column="p", note=note)
