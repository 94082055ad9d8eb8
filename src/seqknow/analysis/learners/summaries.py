"""A contest's results over people, in each group."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import pandas as pd

from seqknow.analysis.factors import level_columns
from seqknow.analysis.learners.contestants import Column, Learner
from seqknow.stats.contrasts import holm
from seqknow.stats.intervals import mean_interval, one_sample_t

TESTED = ["low", "high", "people", "t", "df", "p"]


def in_each_group(
    summarise: Callable[[pd.DataFrame], pd.DataFrame], table: pd.DataFrame, groups: pd.DataFrame
) -> pd.DataFrame:
    """A summary of each group's rows of `table`, after its levels. `groups` has the factors, indexed by subject."""
    factors = list(groups.columns)
    if not factors:
        return summarise(table)
    summaries = []
    for levels, members in groups.groupby(factors, observed=True, dropna=False):
        summary = summarise(table[table["subject"].isin(members.index)])
        summaries.append(pd.DataFrame(level_columns(factors, levels), summary.index).join(summary))
    return pd.concat([summary for summary in summaries if len(summary)] or summaries, ignore_index=True)


def mean_gains(by_person: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for learner, people in by_person.groupby("learner", observed=True):
        rows.append({"learner": learner, **_tested("gain", people["gain"]), "baseline": people["baseline"].mean()})
    return pd.DataFrame(rows)


def paired_differences(by_person: pd.DataFrame) -> pd.DataFrame:
    gains = by_person.pivot(index="subject", columns="learner", values="gain")
    rows = []
    for first, second in combinations(gains.columns.sort_values(), 2):
        rows.append({"first": first, "second": second, **_tested("difference", gains[first] - gains[second])})
    pairs = pd.DataFrame(rows, columns=["first", "second", "difference", *TESTED])
    return pairs.assign(p_holm=holm(pairs["p"].to_numpy(float)))


def gains_by_block(blocks: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for (learner, block), gains in blocks.groupby(["learner", "block"], observed=True)["gain"]:
        rows.append((learner, block, *mean_interval(gains), len(gains)))
    return pd.DataFrame(rows, columns=["learner", "block", "gain", "low", "high", "people"])


def shares_of_settings(fits: pd.DataFrame, contestants: list[Learner | Column]) -> pd.DataFrame:
    """How often each value was chosen. Fits without a slope are not counted, since no value did any good there."""
    useful = fits[fits["slope"] > 0]
    rows = []
    for contestant in contestants:
        for setting in contestant.searched[0]:
            chosen = useful["value"][(useful["learner"] == contestant.name) & (useful["setting"] == setting)]
            for value in dict.fromkeys(str(values[setting]) for values in contestant.searched):
                rows.append((contestant.name, setting, value, (chosen == value).mean(), len(chosen)))
    return pd.DataFrame(rows, columns=["learner", "setting", "value", "share", "fits"])


def _tested(name: str, values: pd.Series) -> dict[str, Any]:
    interval = mean_interval(values)
    test = one_sample_t(values)
    return dict(zip([name, *TESTED], [*interval, test.n, test.t, test.df, test.p], strict=True))
