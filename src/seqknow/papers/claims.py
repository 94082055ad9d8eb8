"""Claims: what one run of a study says about each published result. A claim never sees the published value.

A claim is a function in a paper's `claims.py`, or its folder `claims/`. Its parameters name the tables and the
sections of the config that it takes. For a row of the kind `claim`, the first paragraph of its docstring is the
ledger's note on how the row is measured, with each `{name}` replaced by that one of the paper's `criteria`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from inspect import signature
from math import nan
from typing import Any, NamedTuple, TypeVar

import pandas as pd

from seqknow.calls import asked_for, typed_settings
from seqknow.progress import counted
from seqknow.tables import Tables, stacked, unstacked_tables

Function = TypeVar("Function", bound=Callable[..., Any])


class Finding(NamedTuple):
    value: float = nan  # in the paper's units; for a test, its statistic
    upper: float = nan  # where the paper prints a range, `value` is its lower end and this its upper
    p: float = nan
    holds: float = nan  # for a claim, 1 or 0; for an F test, whether the effect runs in the paper's direction
    df1: float = nan
    df2: float = nan
    second_holds: float = nan  # a claim's outcome on the `second_measure` that its ledger.yaml names


@dataclass(frozen=True)
class Claim:
    ids: tuple[str, ...]  # of the published rows that it measures, with * for any text
    function: Callable[..., Finding | Mapping[str, Finding]]

    def findings(self, settings: Mapping[str, Any], tables: Tables) -> Mapping[str, Finding]:
        found = self.function(**settings, **asked_for(self.function, tables))
        return {self.ids[0]: found} if isinstance(found, Finding) else found


_CLAIMS: list[Claim] = []


def claim(*ids: str) -> Callable[[Function], Function]:
    """Mark a function as the measure of these published rows. It returns a Finding, or one for each of several ids."""

    def marked(function: Function) -> Function:
        _CLAIMS.append(Claim(ids, function))
        return function

    return marked


def claims_in(modules: list[str]) -> list[Claim]:
    names = [import_module(f"seqknow.{module}").__name__ for module in modules]
    return [marked for name in names for marked in _CLAIMS if marked.function.__module__ == name]


def find(modules: list[str], sections: dict[str, Any], **tables: pd.DataFrame) -> Tables:
    """`findings`: a row for each result that the claims in `modules` measure, from the tables of one run."""
    return {"findings": _Measures(claims_in(modules), sections, list(tables)).findings(tables)}


def find_in_replications(modules: list[str], sections: dict[str, Any], **tables: pd.DataFrame) -> Tables:
    """`replicated_findings`: `find` on each replication's rows of the tables, as if they came from a single run."""
    tables = {name.removeprefix("replicated_"): table for name, table in tables.items()}
    return {"replicated_findings": _find_in_each(claims_in(modules), sections, tables)}


def find_in_variants(
    modules: list[str], sections: dict[str, Any], kept: dict[str, list[str]], **tables: pd.DataFrame
) -> Tables:
    """`variant_findings`: the same for each variant of the study, by the claims that its `kept` tables allow."""
    findings = {}
    for variant, names in counted(kept.items()):
        lacking = set(tables).difference(names)
        claims = [marked for marked in claims_in(modules) if lacking.isdisjoint(signature(marked.function).parameters)]
        its_tables = {name: tables[name][tables[name]["variant"] == variant] for name in names}
        findings[variant] = _find_in_each(claims, sections, its_tables)
    return {"variant_findings": stacked(findings, "variant")}


def _find_in_each(claims: list[Claim], sections: dict[str, Any], tables: Tables) -> pd.DataFrame:
    replications = unstacked_tables(tables, "replication") or {1: tables}  # a variant may leave every table empty
    measures = _Measures(claims, sections, list(tables))
    findings = {number: measures.findings(run) for number, run in counted(replications.items())}
    return stacked(findings, "replication")


class _Measures:
    """Claims with their settings. Those that read no table are the same in every run, and are worked out once."""

    def __init__(self, claims: list[Claim], sections: dict[str, Any], tables: list[str]) -> None:
        self.exact: dict[str, Finding] = {}
        self.others = []
        for marked in claims:
            settings = typed_settings(marked.function, sections)
            if set(tables).isdisjoint(signature(marked.function).parameters):
                self.exact |= marked.findings(settings, {})
            else:
                self.others.append((marked, settings))

    def findings(self, tables: Tables) -> pd.DataFrame:
        found = dict(self.exact)
        for marked, settings in self.others:
            found |= marked.findings(settings, tables)
        return findings_table(found)


def findings_table(findings: Mapping[str, Finding]) -> pd.DataFrame:
    table = pd.DataFrame(list(findings.values()), columns=Finding._fields, dtype=float)
    table.insert(0, "id", list(findings))
    return table
