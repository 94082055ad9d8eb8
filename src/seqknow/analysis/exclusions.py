"""Applies an ordered list of exclusion rules to a trial table, by flagging rows, and counts each step."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from seqknow.analysis.exclusion_counts import Tally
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
    Repeats,
    Rule,
    Sd,
    Trills,
    Where,
    by_name,
)
from seqknow.errors import InputError
from seqknow.settings import Settings, validated
from seqknow.trials.expressions import select
from seqknow.trials.levels import cell_codes, column
from seqknow.trials.schema import (
    BLOCK_COLUMNS,
    RUN_COLUMNS,
    changes,
    is_generation,
    positions,
    require_columns,
    run_starts,
)

MAD_TO_SD = 1.482602218505602  # 1 / the normal distribution's third quartile


@dataclass(frozen=True)
class Exclusions:
    """What `exclude` returns. Its docstring lists the columns."""

    trials: pd.DataFrame
    counts: pd.DataFrame


class _Rules(Settings):
    exclusions: tuple[Rule, ...]


def exclude(
    trials: pd.DataFrame, rules: Iterable[Rule | Mapping[str, Any]], by: Sequence[str] | None = None
) -> Exclusions:
    """Flag the trials that each rule removes, in order, and count them. No row is dropped.

    Args:
        trials: A trial table.
        rules: As a config lists them, such as `{"rule": "sd", "limit": 3}`. The rule `impossible` is added where the
            table has RTs.
        by: The columns for whose levels the steps are counted apart. By default that is `group`, if the table has it.

    Returns:
        `trials` is the table with two more columns. `excluded` names the first rule that removed the trial, and is
        missing where it is kept. `eligible` is false where a rule hit it that does not go by its own speed or accuracy.

        `counts` has a row for each step and group, with the columns of `by`, and then:

        - `rule`, `task` and `description`;
        - `removed`, `of` and `percent`: the trials removed, out of those of the task that were left;
        - `participants_removed` and `participants`: how many people were left with no trial, and who;
        - `untrimmed_cells` and `untrimmed`: how many cells had too few RTs to trim, or no spread, and which.

    Example:
        >>> trials = pd.DataFrame({"subject": 1, "rt": [610, 420, 380, 95], "correct": [True, False, True, True]})
        >>> result = exclude(trials, [{"rule": "errors"}, {"rule": "bounds", "min": 100}])
        >>> result.trials["excluded"].tolist()
        [nan, 'errors', nan, 'bounds']
        >>> result.counts[["rule", "removed", "of"]].to_numpy().tolist()
        [['errors', 1, 4], ['impossible', 0, 3], ['bounds', 1, 3]]
    """
    if by is None:
        by = ["group"] if "group" in trials else []
    elif isinstance(by, str):
        by = [by]
    steps = _steps(validated(_Rules, {"exclusions": list(rules)}).exclusions, trials)
    table = _Table(trials)
    tally = Tally(trials, by)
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
    return Exclusions(trials.assign(excluded=excluded, eligible=table.eligible), tally.counts())


def usable(trials: pd.DataFrame, measure: Literal["rt", "accuracy", "generation"]) -> np.ndarray:
    """The rows that an analysis uses.

    Args:
        trials: A table that `exclude` has flagged. In any other, only impossible RTs count as excluded.
        measure: `rt` for the RT trials that were kept, and `generation` for the generation trials that were.
            `accuracy` is for the RT trials too, but it gets errors and RT outliers back.

    Returns:
        An array with True or False for each row.

    Example:
        >>> trials = pd.DataFrame({"subject": 1, "rt": [610, 420, 380], "correct": [True, False, True]})
        >>> flagged = exclude(trials, [{"rule": "first_trials"}, {"rule": "errors"}]).trials
        >>> usable(flagged, "rt").tolist(), usable(flagged, "accuracy").tolist()
        ([False, False, True], [False, True, True])
    """
    generation = is_generation(trials)
    is_flagged = "excluded" in trials
    kept = pd.isna(trials["excluded"].array) if is_flagged else np.ones(len(trials), bool)
    match measure:
        case "generation":
            return generation & kept
        case "rt":
            rt = _floats(trials, "rt")
            return ~generation & kept & (np.isfinite(rt) if is_flagged else _possible(rt))
        case "accuracy":
            eligible = trials["eligible"].to_numpy(bool) if "eligible" in trials else kept
            return ~generation & eligible & ~pd.isna(column(trials, "correct").array)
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
    named = by_name(steps)
    for name, rule in named.items():
        if isinstance(rule, Sd | Mad) and rule.by is None:
            named[name] = rule.model_copy(update={"by": tuple(cell for cell in BLOCK_COLUMNS if cell in trials)})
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
        """The rows of a task."""
        if task == "all":
            return np.ones_like(self.generation)
        return self.generation if task == "generation" else ~self.generation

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
                lowest = -np.inf if rule.min is None else rule.min
                highest = np.inf if rule.max is None else rule.max
                return (self.rt < lowest) | (self.rt > highest)
            case AfterError():
                return _following(self.wrong, run_starts(self.trials), rule.count)
            case AfterGeneration():
                return _following(self.generation, changes(self.trials, BLOCK_COLUMNS), rule.count)
            case FirstTrials():
                return self.first_trials(rule, scope)
            case Repeats() | Trills():
                return self.pattern(rule)
        assert isinstance(rule, Where)
        return select(rule.when, self.trials)

    def first_trials(self, rule: FirstTrials, scope: np.ndarray) -> np.ndarray:
        unit = RUN_COLUMNS if rule.per == "run" else BLOCK_COLUMNS[: BLOCK_COLUMNS.index(rule.per) + 1]
        rows = np.flatnonzero(scope)
        stretch = np.cumsum(changes(self.trials, unit))[rows]
        starts = np.diff(stretch, prepend=0) != 0
        hit = np.zeros_like(scope)
        hit[rows] = positions(starts) < rule.count
        return hit

    def pattern(self, rule: Repeats | Trills) -> np.ndarray:
        """A pattern in what was shown on RT trials, and in what was produced on generation trials."""
        hit = np.zeros_like(self.generation)
        for task, name in {"rt": "stimulus", "generation": "response"}.items():
            scope = self.scope(task)
            if rule.task in (task, "all") and scope.any():
                require_columns(self.trials, [name])
                hit |= scope & select(rule.expression(name), self.trials)
        return hit

    def outliers(self, rule: Sd | Mad, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """`hits`, for a rule that trims the RTs in these rows."""
        all_cells, size = cell_codes(self.trials, rule.by or ())
        cells = all_cells[rows]
        rt = self.rt[rows]
        n = np.bincount(cells, minlength=size)
        if isinstance(rule, Sd):
            centre = np.bincount(cells, rt, size) / np.maximum(n, 1)
            deviation = np.abs(rt - centre[cells])
            spread = np.sqrt(np.bincount(cells, deviation**2, size) / np.maximum(n - 1, 1))
        else:
            centre = _medians(rt, cells, size)
            deviation = np.abs(rt - centre[cells])
            spread = MAD_TO_SD * _medians(deviation, cells, size)
        has_no_spread = spread <= 1e-12 * np.abs(centre)  # equal RTs may leave a rounding error
        untrimmed = (n > 0) & ((n <= 2) | has_no_spread)
        limit = np.where(untrimmed, np.inf, rule.limit * spread)
        hit = np.zeros_like(self.kept)
        hit[rows[deviation > limit[cells]]] = True

        inside = np.flatnonzero(untrimmed[cells])
        _, first_of_each = np.unique(cells[inside], return_index=True)
        return hit, rows[inside[first_of_each]]

    def failing(self, rule: Accuracy | Completeness, scope: np.ndarray) -> np.ndarray:
        """For each person, whether they fall short on the trials that earlier rules have left eligible.

        They are judged on all those trials together, or else in each session or block.
        """
        require_columns(self.trials, [rule.per])
        columns = BLOCK_COLUMNS[1 : BLOCK_COLUMNS.index(rule.per) + 1]
        codes, _ = cell_codes(self.trials, [name for name in columns if name in self.trials])
        place, places = pd.factorize(codes) if columns else (codes, [0])
        cells = self.subject * len(places) + place

        def count(rows: np.ndarray) -> np.ndarray:
            """As people x places."""
            counts = np.bincount(cells[scope & self.eligible & rows], minlength=self.subjects * len(places))
            return counts.reshape(self.subjects, len(places))

        recorded = count(scope)
        if isinstance(rule, Accuracy):
            accuracy = count(~self.wrong) / np.maximum(recorded, 1)
            return ((recorded > 0) & (accuracy < rule.min)).any(axis=1)
        if not recorded.any():
            raise InputError(f"No {rule.task} trials are left to count.")
        if rule.counting == "recorded":
            counted = recorded
        elif rule.counting == "kept":
            counted = count(self.kept)
        elif rule.task == "rt" and "rt" in self.trials:
            counted = count(_possible(self.rt))
        else:
            counted = count(column(self.trials, "response").notna().to_numpy())
        # A block that the median person lacks, such as someone's extra one, is asked of nobody.
        usual = np.quantile(recorded[recorded.any(axis=1)], 0.5, axis=0, method="higher")
        is_due = usual > 0
        full = rule.trials or usual[is_due]
        return (counted[:, is_due] / full < rule.min).any(axis=1)


def _following(events: np.ndarray, starts: np.ndarray, count: int) -> np.ndarray:
    """The rows up to `count` after an event, with no start in between."""
    hit = np.zeros_like(events)
    reach = events
    for _ in range(count):
        reach = np.roll(reach, 1) & ~starts & ~hit
        if not reach.any():
            break
        hit |= reach
    return hit


def _medians(values: np.ndarray, cells: np.ndarray, size: int) -> np.ndarray:
    return pd.Series(values).groupby(cells).median().reindex(range(size), fill_value=0).to_numpy()
