"""The exclusions in words and as a table, for any page. Each function takes a study's table `exclusions`."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from pydantic import TypeAdapter

from seqknow.analysis.exclusion_rules import Mad, Rule, Sd, Where
from seqknow.report import apa
from seqknow.report.labels import Labels
from seqknow.report.markup import text
from seqknow.report.phrases import percent, plural

TRIALS = {"rt": "RT trials", "generation": "generation trials", "all": "trials"}


def rule_descriptions(exclusions: pd.DataFrame, settings: Mapping[str, Any]) -> dict[str, str]:
    """What each rule excludes, by its name. Expressions and columns are put into the words of a study's `settings`."""
    labels = Labels(settings)
    reworded = {rule.describe(): _in_words(rule, labels) for rule in _rules(settings["exclude"])}
    return {step.rule: reworded.get(step.description, step.description) for step in exclusions.itertuples()}


def rules_in_words(rules: list[Any], labels: Labels) -> str:
    """What the `rules` of one analysis exclude, as plain text."""
    return "; ".join(_in_words(rule, labels) for rule in _rules(rules))


def _rules(rules: list[Any]) -> list[Rule]:
    return TypeAdapter(list[Rule]).validate_python(rules)


def _in_words(rule: Rule, labels: Labels) -> str:
    if isinstance(rule, Where) and not rule.description:
        return f"trials where {labels.condition(rule.when)}"
    if isinstance(rule, Sd | Mad) and rule.by:
        return rule.model_copy(update={"by": tuple(map(labels.column, rule.by))}).describe()
    return rule.describe()


def exclusion_steps(exclusions: pd.DataFrame) -> pd.DataFrame:
    """The counts of each step, over all groups."""

    def joined(parts: pd.Series) -> str:
        return ", ".join(part for part in parts if part)

    totals: dict[str, Any] = dict.fromkeys(["removed", "of", "participants_removed", "untrimmed_cells"], "sum")
    totals |= {"participants": joined, "untrimmed": joined}
    steps = exclusions.groupby(["rule", "task", "description"], sort=False, as_index=False).agg(totals)
    return steps.assign(percent=100 * steps["removed"] / steps["of"].clip(lower=1))


def exclusions_in_words(exclusions: pd.DataFrame, everyone: pd.Series | None = None) -> str:
    """A paragraph for a method section, as Markdown.

    `exclusions` may be the table or its `exclusion_steps`. With `everyone`, the last row of the table `sample`, the
    paragraph ends by saying how many trials and people are left.
    """
    steps = list(exclusion_steps(exclusions).itertuples())
    remarks = [_untrimmed(step) for step in steps if step.untrimmed_cells]
    removed = int(exclusions["removed"].sum())
    if not removed:
        return " ".join(["No trial was excluded.", *remarks])

    clauses = [_step(step, is_first=place == 0) for place, step in enumerate(steps)]
    if len(clauses) == 1:
        sentences = [f"We excluded {clauses[0]}.", *remarks]
    else:
        sentences = [f"We excluded, in this order, {'; '.join(clauses[:-1])}; and {clauses[-1]}.", *remarks]
    if everyone is not None:
        sentences.append(_what_is_left(everyone, removed))
    return " ".join(sentences)


def _step(step: Any, is_first: bool) -> str:
    whole = TRIALS[step.task] if is_first else f"{TRIALS[step.task]} left"
    counts = "there were none"
    if step.removed:
        counts = f"{plural(step.removed, 'trial')}, {percent(step.removed, step.of)} of the {whole}"
    if step.participants_removed:
        counts = f"{plural(step.participants_removed, 'participant')}; {counts}"
    return f"{text(step.description)} ({counts})"


def _untrimmed(step: Any) -> str:
    cells = plural(step.untrimmed_cells, "cell")
    return f"{cells} with too few RTs to trim, or with no spread, stayed whole."


def _what_is_left(everyone: pd.Series, removed: int) -> str:
    total = everyone["rt_trials"] + everyone["generation_trials"]
    left = total - removed
    people = plural(everyone["people"], "participant")
    if everyone["people_kept"] < everyone["people"]:
        people = f"{apa.count(everyone['people_kept'])} of the {people}"
    elif everyone["people"] > 2:
        people = f"all {people}"
    return f"This left {apa.count(left)} of all {apa.count(total)} trials ({percent(left, total)}), from {people}."
