"""Whether the printed F tests, error terms, advantages and contrasts fit each other."""

from collections.abc import Iterator
from functools import partial
from math import sqrt

import numpy as np
from scipy.special import fdtrc

from seqknow.papers.audit.printed import Check, Printed, over_rounding, significant, span_of
from seqknow.papers.audit.statistics import f_test
from seqknow.stats.student import two_sided_p

# The levels of two factors in the paper's ANOVA.
SESSIONS = 2
LENGTHS = 4

# The printed results, by their ids.
TAIL = "human.tail"
INTERACTION = "human.tail_x_length"
AT_LENGTH_1 = "human.advantage.l1"
AT_LENGTH_2 = "human.advantage.l2"


def f_checks(paper: Printed) -> Iterator[Check]:
    n = paper["design.n"]
    yield from f_test(paper, TAIL, (1, n - 2), f"a test on {n:.0f} people in two groups")

    corrected_p = significant(fdtrc(1, n - 2, paper[INTERACTION]))
    yield from f_test(
        paper,
        INTERACTION,
        (LENGTHS - 1, (LENGTHS - 1) * (n - 2)),
        f"an uncorrected univariate test of {LENGTHS} lengths on {n:.0f} people in two groups",
        note=f"The strictest correction for sphericity would give p = {corrected_p}.",
    )


def advantage_checks(paper: Printed) -> Iterator[Check]:
    """The printed F for tail × length cannot be smaller than the two printed advantages allow."""
    printed = paper.text(AT_LENGTH_1), paper.text(AT_LENGTH_2), paper.text(TAIL)
    least_within_rounding, _ = over_rounding(partial(least_interaction_f, paper), *printed)
    _, most_that_prints_so = span_of(paper.text(INTERACTION))

    values = paper[AT_LENGTH_1], paper[AT_LENGTH_2], paper[TAIL]
    advantages = implied_advantages(paper, *values)
    check = f"The smallest F for tail × length that advantages of {printed[0]} and {printed[1]} ms allow"
    note = (
        f"The F for tail and its error term imply a mean advantage of {advantages.mean():.1f} ms over the four "
        f"lengths. So the advantages at lengths 3 and 4, which are not printed, average {advantages[2]:.1f} ms."
    )
    for name in (AT_LENGTH_1, AT_LENGTH_2, f"{TAIL}.mse", f"{INTERACTION}.mse"):
        yield paper.check(
            name,
            check,
            printed=paper.text(INTERACTION),
            computed=f"{least_interaction_f(paper, *values):.3f}",
            consistent=least_within_rounding <= most_that_prints_so,
            note=note,
        )


def contrast_checks(paper: Printed) -> Iterator[Check]:
    df = paper["design.n"] - 2
    pooled_mse = (paper[f"{TAIL}.mse"] + (LENGTHS - 1) * paper[f"{INTERACTION}.mse"]) / LENGTHS
    standard_error = sqrt(2 * pooled_mse / cells_in_a_mean(paper))
    advantages = implied_advantages(paper, paper[AT_LENGTH_1], paper[AT_LENGTH_2], paper[TAIL])
    for length, advantage in zip(("l1", "l2", "l3plus"), advantages[:3], strict=True):
        t = advantage / standard_error
        yield paper.equals(
            f"human.contrast.{length}",
            f"The p value of an advantage of {advantage:.0f} ms",
            float(two_sided_p(t, df)),
            column="p",
            note=(
                "The paper prints no error term for its contrasts, so we pool the two that it does print. "
                f"That gives t({df:.0f}) = {t:.2f}."
            ),
        )


def cells_in_a_mean(paper: Printed) -> float:
    """An advantage is the difference of two means of so many cell means, so it adds cells / 2 x its square to SS."""
    return paper["design.n"] * SESSIONS


def implied_advantages(paper: Printed, at_length_1: float, at_length_2: float, f_for_tail: float) -> np.ndarray:
    """The F for tail fixes the mean. Lengths 3 and 4 are taken as equal, which makes the interaction least."""
    sum_of_squares = f_for_tail * paper[f"{TAIL}.mse"]
    mean = sqrt(sum_of_squares / (LENGTHS * cells_in_a_mean(paper) / 2))
    at_longer = (LENGTHS * mean - at_length_1 - at_length_2) / (LENGTHS - 2)
    return np.array([at_length_1, at_length_2, at_longer, at_longer])


def least_interaction_f(paper: Printed, at_length_1: float, at_length_2: float, f_for_tail: float) -> float:
    advantages = implied_advantages(paper, at_length_1, at_length_2, f_for_tail)
    mean_square = cells_in_a_mean(paper) / 2 * advantages.var(ddof=1)
    return float(mean_square / paper[f"{INTERACTION}.mse"])
