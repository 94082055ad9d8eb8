"""What the sections of the report share: their tables, and words for their data sets, measures and trials."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from seqknow.analysis.factors import column_of
from seqknow.analysis.show_exclusions import TRIALS, rule_descriptions, rules_in_words
from seqknow.report import apa
from seqknow.report.labels import Labels, capitalised, in_words
from seqknow.report.markup import text
from seqknow.report.page import Page
from seqknow.report.phrases import names
from seqknow.stats.mixed.formula import parse_formula

MEASURES = {
    "mean_rt": "mean RT",
    "median_rt": "median RT",
    "error_rate": "error rate",
    "accuracy": "accuracy",
    "regular_rate": "share of regular responses",
    "repeat_rate": "repeat rate",
    "reversal_rate": "reversal rate",
}


def made(page: Page, name: str) -> pd.DataFrame:
    """A table, which is empty if the config does not ask for it or the data do not allow it."""
    return page.load(name) if page.has(name) else pd.DataFrame()


def set_names(table: pd.DataFrame, by: Sequence[str], labels: Labels) -> list[str]:
    """Each row's levels of the factors `by`, as plain text."""
    rows = table[[column_of(factor) for factor in by]].to_numpy(object)
    return [labels.cell(by, levels) for levels in rows]


def in_order(table: pd.DataFrame, by: Sequence[str], labels: Labels) -> pd.DataFrame:
    """A table of results, with its rows in the config's order of the levels of these factors."""
    return labels.ordered(table, {factor: column_of(factor) for factor in by})


def named(table: pd.DataFrame, by: Sequence[str], labels: Labels) -> pd.DataFrame:
    """The table `in_order`, with each row's levels as its `name`."""
    if table.empty:
        return table
    table = in_order(table, by, labels)
    return table.assign(name=set_names(table, by, labels))


def measure(selection: Mapping[str, Any], labels: Labels) -> str:
    """What an analysis measures, as plain text."""
    return MEASURES.get(selection["measure"]) or f"mean {labels.column(selection['measure'])}"


def title_of(name: str, section: Mapping[str, Any], labels: Labels) -> str:
    """The plain title of the analysis `name` in a section of the config, such as `anovas`.

    Without a `title`, a name of several words serves as one. Any other name gives way to the measure and the factors.
    """
    titles = {}
    for key, selection in section.items():
        columns = [*selection["within"], *selection["between"]]
        if selection.get("formula"):  # a mixed model's, which may have further predictors
            columns += parse_formula(f"measure ~ {selection['formula']}").predictors
        factors = [labels.column(column) for column in dict.fromkeys(columns)]
        described = f"{measure(selection, labels)} by {apa.listing(factors)}" if factors else measure(selection, labels)
        titles[key] = selection["title"] or (key if " " in key else capitalised(described))
    namesakes = [key for key, title in titles.items() if title == titles[name]]
    return titles[name] if len(namesakes) == 1 else f"{titles[name]} ({namesakes.index(name) + 1})"


def score_title(name: str, section: Mapping[str, Any]) -> str:
    """The plain title of one of the `scores`. Only its name can say what it is for, such as consolidation."""
    return section[name]["title"] or capitalised(in_words(name))


def subset(selection: Mapping[str, Any], page: Page) -> str:
    """The trials that an analysis used, as Markdown."""
    kept = "the exclusions kept"
    if selection.get("exclude") is not None:
        rules = text(rules_in_words(selection["exclude"], page.labels)) or "none"
        kept = f"were left by exclusions for this analysis alone ({rules})"
    elif selection["before"]:
        description = rule_descriptions(page.load("exclusions"), page.settings)[selection["before"]]
        kept = f"were left before the exclusion of {text(description)}"
    elif selection["task"] == "rt" and selection["measure"] in ("error_rate", "accuracy", "correct"):
        kept += ", with errors and RT outliers put back"
    return f"the {TRIALS[selection['task']]} that {kept}{where_clause(selection['where'], page.labels)}"


def where_clause(where: str | None, labels: Labels) -> str:
    """What a `where` adds to the end of a sentence about trials, as Markdown."""
    return f", where {text(labels.condition(where))}" if where else ""


def dropped(ids: str) -> str:
    if not ids:
        return ""
    noun = "participants" if ", " in ids else "participant"
    return f"Left out for an empty cell: {noun} {names(ids.split(', '))}."
