"""Whether the printed design, grammar and training schedule fit each other."""

from collections.abc import Iterator

import numpy as np

from seqknow.design.settings import Design, Group
from seqknow.material import Embedded, Material
from seqknow.papers.audit.printed import Check, Hypothesis, Printed, overlaps, span_of
from seqknow.papers.cleeremans1997.schedule import embedding_lengths
from seqknow.papers.cleeremans1997.settings import FLAT, INCREMENTAL
from seqknow.papers.published import numbers


def design_checks(paper: Printed) -> Iterator[Check]:
    trials = paper["design.sessions"] * paper["design.blocks_per_session"] * paper["design.block_trials"]
    yield paper.equals("design.trials", "The number of trials that the sessions and blocks add up to", trials)
    yield paper.equals("design.n", "The people needed to fill two Latin squares", 2 * paper["design.choices"])
    yield paper.equals(
        "grammar.p_unlikely", "The probability that the likely tail leaves", 1 - paper["grammar.p_likely"]
    )


def loop_levels(paper: Printed) -> np.ndarray:
    """The loop probabilities of the Incremental condition, in order."""
    first, last = numbers(paper.text("schedule.incremental"))
    steps = round((last - first) / paper["schedule.step"])
    return np.linspace(first, last, steps + 1)


def schedule_checks(paper: Printed) -> Iterator[Check]:
    levels = loop_levels(paper)
    sessions = paper["design.sessions"]
    sessions_per_step = paper["schedule.every"]
    yield paper.equals(
        "schedule.every",
        f"The sessions between steps, if {len(levels)} loop probabilities are to fill {sessions:.0f} sessions",
        sessions / len(levels),
        note=f"At the printed pace, the schedule would take {sessions_per_step * len(levels):.0f} sessions.",
    )

    steps_before_session_9 = int(8 // sessions_per_step)
    in_session_9 = levels[min(steps_before_session_9, len(levels) - 1)]
    yield paper.check(
        "schedule.converge",
        "The loop probability that the printed schedule reaches in session 9",
        printed=f"{levels[-1]:.2f}",
        computed=f"{in_session_9:.2f}",
        consistent=in_session_9 == levels[-1],
        note="This follows from the printed number of sessions between steps, and is no separate matter.",
    )

    last = paper.text("schedule.incremental").split()[-1]
    flat = paper.text("schedule.flat")
    yield paper.check(
        "schedule.incremental",
        "The last loop probability of the Incremental condition, which is said to equal that of the Flat one",
        printed=last,
        computed=flat,
        consistent=overlaps(span_of(last), span_of(flat)),
        note=f"The paper gives {last} for Incremental and {flat} for Flat. We read both as {flat}.",
    )


def reversal_check(paper: Printed) -> Check:
    material = Material(embedded=Embedded(outer=list("ABC"), tokens=list("XYZ")), loop=paper["schedule.flat"])
    groups = {FLAT: Group(size=1), INCREMENTAL: Group(size=1, schedule={"loop": [loop_levels(paper)[0]]})}
    first_session = Design(blocks_per_session=1, trials=1, groups=groups)
    lengths = embedding_lengths(material, first_session)["lengths"]

    def shortest_that_flat_has_more_of(measure: str) -> int:
        by_group = lengths.pivot(index="embedding_length", columns="group", values=measure)
        return (by_group[FLAT] > by_group[INCREMENTAL]).idxmax()

    by_count = shortest_that_flat_has_more_of("count")
    return paper.check(
        "lengths.reversal",
        "The shortest length of embedding of which the Flat condition has more at the start",
        printed="3",
        computed=str(by_count),
        consistent=by_count == 3,
        note=(
            "We count the embeddings in equal numbers of trials. If each length is instead taken as a share of all "
            f"embeddings, the answer is length {shortest_that_flat_has_more_of('share')}."
        ),
    )


def schedule_hypothesis(paper: Printed) -> Hypothesis:
    level_count = len(loop_levels(paper))
    sessions = paper["design.sessions"]
    sessions_per_step = sessions / level_count
    return Hypothesis(
        "cd.schedule.every",
        f"The loop probability rose every {sessions_per_step:g} sessions.",
        f"Then its {level_count} values fill the {sessions:.0f} sessions, and the conditions first agree in session "
        f"{sessions - sessions_per_step + 1:g}. The text says that they are identical in sessions 9 and 10.",
        "Steps at unequal intervals could do the same.",
    )
