"""Applies an ordered list of exclusion rules to a trial table, by flagging rows, and counts each step."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from seqknow.analysis.exclusion_rules import (
    Accuracy,
    AfterError,
    AfterGeneration,
    Bounds,
    Completeness,
    Errors,
    FirstTrials,
    Impossible,
    Mad,
    ParticipantRule,
    Repeats,
    Rule,
    Sd,
    Trills,
    Where,
)
from seqknow.errors import InputError, listing
from seqknow.settings import Settings, validated
from seqknow.symbols import label
from seqknow.trials.expressions import select
from seqknow.trials.levels import cell_codes, column, level_codes
from seqknow.trials.schema import RUN_COLUMNS, changes, is_generation, positions, run_starts

MAD_TO_SD = 1.482602218505602  # 1 / the normal distribution's third quartile
BLOCK_COLUMNS = ("subject", "session", "block")
COUNT_COLUMNS = (
    *("rule", "task", "description", "removed", "of", "percent"),
    *("participants_removed", "participants", "untrimmed_cells", "untrimmed"),
)


@dataclass(frozen=True)
class Exclusions:
    """`trials` has every row, and two more columns: `excluded`, the first rule that removed the trial, and
    `eligible`, false where any rule hit it that does not go by its own speed or accuracy.

    `counts` has a row a step and group: `removed` `of` the trials of its `task` that were left; the `participants`
    whom it left with none; and the cells that were `untrimmed` for having one or two RTs, or no spread.
    """

    trials: pd.DataFrame
    counts: pd.DataFrame


class _Rules(Settings):
    exclusions: tuple[Rule, ...]


def exclude(
    trials: pd.DataFrame, rules: Iterable[Rule | Mapping[str, Any]], by: Sequence[str] | None = None
) -> Exclusions:
    """Apply `rules` in order. Steps are counted apart for each level of `by`: `group`, if the table has it."""
    by = [name for name in ["group"] if name in trials] if by is None else [by] if isinstance(by, str) else by
    steps = _steps(validated(_Rules, {"exclusions": list(rules)}).exclusions, trials)
    table = _Table(trials)
    tally = _Tally(table, by)
    first_rule = np.full(len(trials), -1, np.int16)
    for number, (name, rule) in enumerate(steps.items()):
        try:
            hit, untrimmed = table.hits(rule)
        except InputError as error:
            raise InputError(f"The exclusion rule {name!r} cannot be applied. {error}") from None
        removed = np.flatnonzero(hit & table.kept)
        first_rule[removed] = number
        table.kept[removed] = False
        if not rule.by_outcome:
            table.eligible &= ~hit
        tally.add(name, rule, removed, untrimmed)
    excluded = pd.Categorical.from_codes(first_rule, pd.Index(list(steps), dtype=str), validate=False)
    counts = pd.DataFrame(tally.rows, columns=[*by, *COUNT_COLUMNS])
    return Exclusions(trials.assign(excluded=excluded, eligible=table.eligible), counts)


def usable(trials: pd.DataFrame, measure: Literal["rt", "accuracy", "generation"]) -> np.ndarray:
    """The rows of a flagged table that an analysis of `measure` uses. Error rates get errors and outliers back."""
    generation = is_generation(trials)
    flagged = "excluded" in trials
    kept = trials["excluded"].isna().to_numpy() if flagged else np.ones(len(trials), bool)
    match measure:
        case "generation":
            return generation & kept
        case "rt":
            rt = _floats(trials, "rt")
            return ~generation & kept & (np.isfinite(rt) if flagged else _possible(rt))
        case "accuracy":
            eligible = trials["eligible"].to_numpy(bool) if "eligible" in trials else kept
            return ~generation & eligible & column(trials, "correct").notna().to_numpy()
    raise InputError(f"There is no measure {measure!r}. The choices are: rt, accuracy, generation.")


def _steps(rules: Sequence[Rule], trials: pd.DataFrame) -> dict[str, Rule]:
    """The rules under distinct names, with impossible RTs removed before the first rule that reads an RT, or last."""
    steps = list(rules)
    place = next((place for place, rule in enumerate(steps) if rule.uses_rt), len(steps))
    listed = [rule for rule in steps if isinstance(rule, Impossible)]
    if len(listed) > 1:
        raise InputError("The exclusion rule 'impossible' is listed twice.")
    if listed or "rt" in trials:
        steps = [rule for rule in steps if not isinstance(rule, Impossible)]
        steps.insert(place, listed[0] if listed else Impossible())
    named: dict[str, Rule] = {}
    uses: Counter[str] = Counter()
    for rule in steps:
        name = stem = rule.name or rule.rule
        while name in named:
            uses[stem] += 1
            name = f"{stem}_{uses[stem] + 1}"
        if isinstance(rule, Sd | Mad) and rule.by is None:
            rule = rule.model_copy(update={"by": tuple(cell for cell in BLOCK_COLUMNS if cell in trials)})
        named[name] = rule
    return named


def _floats(trials: pd.DataFrame, name: str) -> np.ndarray:
    try:
        return column(trials, name).to_numpy(float, na_value=np.nan)
    except InputError:
        raise
    except (TypeError, ValueError):
        raise InputError(f"The column {name!r} holds text, where numbers are needed.") from None


def _possible(rt: np.ndarray) -> np.ndarray:
    return (rt > 0) & (rt < np.inf)


class _Table:
    """The arrays that rules read. Lags run over all rows, whatever has been excluded."""

    def __init__(self, trials: pd.DataFrame) -> None:
        self.trials = trials
        self.generation = is_generation(trials)
        self.subject, self.subjects = cell_codes(trials, ["subject"])
        self.kept = np.ones(len(trials), bool)
        self.eligible = np.ones(len(trials), bool)

    @cached_property
    def rt(self) -> np.ndarray:
        return _floats(self.trials, "rt")

    @cached_property
    def wrong(self) -> np.ndarray:
        if "correct" not in self.trials:
            raise InputError(
                "There is no column 'correct'. Map one under `data.columns`, or map `stimulus` and `response`, with "
                "`data.keys` if they are written differently."
            )
        return _floats(self.trials, "correct") != 1

    def scope(self, task: str) -> np.ndarray:
        return np.ones_like(self.generation) if task == "all" else self.generation == (task == "generation")

    def hits(self, rule: Rule) -> tuple[np.ndarray, np.ndarray]:
        """The rows that `rule` would remove, and a row from each cell that it could not trim."""
        scope = self.scope(rule.task)
        if isinstance(rule, Sd | Mad):
            return self.outliers(rule, np.flatnonzero(scope & self.kept & np.isfinite(self.rt)))
        if isinstance(rule, Accuracy | Completeness):
            return self.failing(rule, scope)[self.subject], np.empty(0, int)
        return scope & self.matching(rule, scope), np.empty(0, int)

    def matching(self, rule: Rule, scope: np.ndarray) -> np.ndarray:
        match rule:
            case Impossible():
                return ~(np.isfinite(self.rt) if rule.keep_nonpositive else _possible(self.rt))
            case Errors():
                return self.wrong
            case Bounds():
                return (self.rt < (-np.inf if rule.min is None else rule.min)) | (self.rt > (rule.max or np.inf))
            case AfterError():
                return _following(self.wrong, run_starts(self.trials), rule.count)
            case AfterGeneration():
                return _following(self.generation, changes(self.trials, BLOCK_COLUMNS), rule.count)
            case FirstTrials():
                unit = RUN_COLUMNS if rule.per == "run" else BLOCK_COLUMNS[: BLOCK_COLUMNS.index(rule.per) + 1]
                rows = np.flatnonzero(scope)
                stretch = np.cumsum(changes(self.trials, unit))[rows]
                hit = np.zeros_like(scope)
                hit[rows] = positions(np.diff(stretch, prepend=0) != 0) < rule.count
                return hit
            case Repeats():
                return self.pattern(rule, " and ".join(f"{{0}} == lag({{0}}, {n})" for n in range(1, rule.length)))
            case Trills():
                return self.pattern(rule, "{0} == lag({0}, 2) and {0} != lag({0})")
        assert isinstance(rule, Where)
        return select(rule.when, self.trials)

    def pattern(self, rule: Repeats | Trills, template: str) -> np.ndarray:
        """A pattern in what was shown on RT trials, and in what was produced on generation trials."""
        hit = np.zeros_like(self.generation)
        for task, name in ("rt", "stimulus"), ("generation", "response"):
            if rule.task in (task, "all") and (scope := self.scope(task)).any():
                hit |= scope & select(template.format(column(self.trials, name).name), self.trials)
        return hit

    def outliers(self, rule: Sd | Mad, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        cells, size = cell_codes(self.trials, rule.by or ())
        cells, rt = cells[rows], self.rt[rows]
        n = np.bincount(cells, minlength=size)
        if isinstance(rule, Sd):
            centre = np.bincount(cells, rt, size) / np.maximum(n, 1)
            deviation = np.abs(rt - centre[cells])
            spread = np.sqrt(np.bincount(cells, deviation**2, size) / np.maximum(n - 1, 1))
        else:
            centre = _medians(rt, cells, size)
            deviation = np.abs(rt - centre[cells])
            spread = MAD_TO_SD * _medians(deviation, cells, size)
        untrimmed = (n > 0) & ((n <= 2) | (spread <= 1e-12 * np.abs(centre)))  # equal RTs may leave a rounding error
        hit = np.zeros_like(self.kept)
        hit[rows[deviation > np.where(untrimmed, np.inf, rule.limit * spread)[cells]]] = True
        if not untrimmed.any():
            return hit, rows[:0]
        inside = untrimmed[cells]
        return hit, rows[inside][np.unique(cells[inside], return_index=True)[1]]

    def failing(self, rule: Accuracy | Completeness, scope: np.ndarray) -> np.ndarray:
        """For each person, whether they fall short on the trials that earlier rules have left eligible."""

        def count(rows: np.ndarray) -> np.ndarray:
            return np.bincount(self.subject[scope & self.eligible & rows], minlength=self.subjects)

        recorded = count(scope)
        if isinstance(rule, Accuracy):
            return (recorded > 0) & (count(~self.wrong) / np.maximum(recorded, 1) < rule.min)
        if not recorded.any():
            raise InputError(f"No {rule.task} trials are left to count.")
        full = rule.trials or np.quantile(recorded[recorded > 0], 0.5, method="higher")
        if rule.counting == "answered":
            timed = rule.task == "rt" and "rt" in self.trials
            counted = count(_possible(self.rt) if timed else column(self.trials, "response").notna().to_numpy())
        else:
            counted = count(self.kept) if rule.counting == "kept" else recorded
        return counted / full < rule.min


def _following(events: np.ndarray, starts: np.ndarray, count: int) -> np.ndarray:
    """The rows up to `count` after an event, with no start in between."""
    hit, reach = np.zeros_like(events), events
    for _ in range(count):
        reach = np.roll(reach, 1) & ~starts & ~hit
        if not reach.any():
            break
        hit |= reach
    return hit


def _medians(values: np.ndarray, cells: np.ndarray, size: int) -> np.ndarray:
    return pd.Series(values).groupby(cells).median().reindex(range(size), fill_value=0).to_numpy()


class _Tally:
    """The counts, kept as the trials left to each person in each group and task."""

    def __init__(self, table: _Table, by: Sequence[str]) -> None:
        self.trials, self.generation, self.by = table.trials, table.generation, by
        self.rows: list[list[object]] = []
        self.person, size = cell_codes(self.trials, [*by, "subject"]) if by else (table.subject, table.subjects)
        self.left = np.bincount(2 * self.person + self.generation, minlength=2 * size).reshape(size, 2)
        firsts = np.flatnonzero(np.diff(self.person, prepend=-1))
        people, first = np.unique(self.person[firsts], return_index=True)
        subject, ids = level_codes(self.trials["subject"])
        self.names = dict(zip(people, map(label, ids.take(subject[firsts[first]])), strict=True))
        self.groups: dict[tuple[object, ...], list[int]] = {} if by else {(): []}
        for person, *group in zip(people, *(self.values(name, firsts[first]) for name in by), strict=True):
            self.groups.setdefault(tuple(group), []).append(person)

    def values(self, name: str, rows: np.ndarray) -> list[object]:
        return [None if pd.isna(value) else value for value in self.trials[name].array.take(rows)]

    def add(self, name: str, rule: Rule, removed: np.ndarray, untrimmed: np.ndarray) -> None:
        task = "all" if isinstance(rule, ParticipantRule) else rule.task
        tasks = [task != "generation", task != "rt"]
        before = self.left[:, tasks].sum(axis=1)
        lost = np.bincount(2 * self.person[removed] + self.generation[removed], minlength=self.left.size)
        self.left -= lost.reshape(-1, 2)
        after = self.left[:, tasks].sum(axis=1)
        for group, people in self.groups.items():
            of, kept = int(before[people].sum()), int(after[people].sum())
            gone = [self.names[person] for person in people if before[person] and not after[person]]
            cells = self.cell_names(rule, untrimmed[np.isin(self.person[untrimmed], people)]) if len(untrimmed) else []
            step = [name, task, rule.describe(), of - kept, of, 100 * (of - kept) / of if of else 0.0]
            self.rows.append([*group, *step, len(gone), ", ".join(gone), len(cells), listing(cells)])

    def cell_names(self, rule: Rule, rows: np.ndarray) -> list[str]:
        assert isinstance(rule, Sd | Mad)
        parts = [[f"{name} {label(value)}" for value in self.values(name, rows)] for name in rule.by or ()]
        return [" ".join(cell) for cell in zip(*parts, strict=True)] if parts else ["all trials"] * len(rows)
