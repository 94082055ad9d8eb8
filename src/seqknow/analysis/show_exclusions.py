"""The exclusions, as a table of steps and as a paragraph for a method section."""

import pandas as pd

from seqknow.analysis.show import TRIALS
from seqknow.report import apa
from seqknow.report.markup import text
from seqknow.report.phrases import percent, plural


def exclusion_steps(exclusions: pd.DataFrame) -> pd.DataFrame:
    """The counts of each step, over all groups."""

    def joined(parts: pd.Series) -> str:
        return ", ".join(filter(None, parts))

    sums = dict.fromkeys(["removed", "of", "participants_removed", "untrimmed_cells"], "sum")
    steps = exclusions.groupby(["rule", "task", "description"], sort=False, as_index=False).agg(
        sums | {"participants": joined, "untrimmed": joined}
    )
    return steps.assign(percent=100 * steps["removed"] / steps["of"].clip(lower=1))


def exclusions_in_words(steps: pd.DataFrame, everyone: pd.Series) -> str:
    """A paragraph for a method section."""
    clauses: list[str] = []
    remarks = []
    for step in steps.itertuples():
        share = f"{percent(step.removed, step.of)} of the {TRIALS[step.task]}{' left' * bool(clauses)}"
        counts = f"{plural(step.removed, 'trial')}, {share}" if step.removed else "there were none"
        if step.participants_removed:
            counts = f"{plural(step.participants_removed, 'participant')}; {counts}"
        clauses.append(f"{text(step.description)} ({counts})")
        if step.untrimmed_cells:
            remarks.append(
                f"{plural(step.untrimmed_cells, 'cell')} with too few RTs to trim, or with no spread, stayed whole "
                f"({text(step.untrimmed)})."
            )
    if not steps["removed"].any():
        return " ".join(["No trial was excluded.", *remarks])
    order = ", in this order, " if len(clauses) > 1 else " "
    listed = "; ".join([*clauses[:-1], "and " * (len(clauses) > 1) + clauses[-1]])
    total = everyone["rt_trials"] + everyone["generation_trials"]
    left = total - steps["removed"].sum()
    kept, people = everyone["people_kept"], everyone["people"]
    some = f"{apa.count(kept)} of the " if kept < people else "all " * int(people > 2)
    return " ".join(
        [
            f"We excluded{order}{listed}.",
            *remarks,
            f"This left {apa.count(left)} of all {apa.count(total)} trials ({percent(left, total)}), from "
            f"{some}{plural(people, 'participant')}.",
        ]
    )
