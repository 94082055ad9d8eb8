"""Which rows are trials, and of which task. Rows go only if the data show that they are something else."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from seqknow.cli.proposal.design import named_blocks
from seqknow.cli.proposal.draft import Confirmed, Draft, Question, inline
from seqknow.cli.proposal.evidence import FOLLOWS, Evidence, share
from seqknow.cli.proposal.outcomes import named_outcomes
from seqknow.cli.proposal.people import subject_column
from seqknow.cli.proposal.usual_headers import (
    in_expression,
    named,
    says_attempt,
    says_generation,
    says_practice,
    says_timeout,
)
from seqknow.errors import listing
from seqknow.trials.responses import likely_keys

MOST_KINDS = 50  # a column with more labels does not sort the rows into kinds
STRETCH = 3  # this many rows on end are a part of the experiment, and not a slip


@dataclass(frozen=True)
class Doubt:
    condition: str  # it leaves the rows out
    description: str


class RowFilter:
    """The conditions of a `where`, as they are found: those that are sure, and those that have to be asked about."""

    def __init__(self, look: Evidence, stimuli: list[str]) -> None:
        self.look = look
        self.keep = np.ones(len(look.table), bool)
        self.sure: list[str] = []
        self.reasons: list[str] = []
        self.doubts: list[Doubt] = []

        outcomes = named_outcomes(look)
        self.stimuli = stimuli or outcomes.get("stimulus", [])
        self.responses = outcomes.get("response", [])
        self.rts = outcomes.get("rt", [])
        self.blocks = named_blocks(look, look.names)
        self.trial = next((name for name in look.fullest(named("trial", look.names)) if name not in self.blocks), None)
        self.task = self._column_that_names_generation()
        self.generation_labels = self._labels(self.task, says_generation) if self.task else []

    def leave_out(self, rows: np.ndarray, condition: str, what: str, sure: bool) -> None:
        rows = rows & self.keep
        if not rows.any() or rows.sum() == self.keep.sum():
            return
        if sure:
            self.sure.append(condition)
            self.reasons.append(f"{rows.sum():,} {what}")
        else:
            self.doubts.append(Doubt(condition, f"{rows.sum():,} {what}, from {self.look.table.place(rows.argmax())}"))
        self.keep = self.keep & ~rows

    def leave_out_labels(self, name: str, labels: list[str], what: str, sure: bool) -> None:
        column = self.look.column(name)
        condition = f"{in_expression(name)} " + (f"!= {labels[0]!r}" if len(labels) == 1 else f"not in {labels!r}")
        if column[self.keep].isna().any():
            condition = f"fill({condition}, true)"
        self.leave_out(column.isin(labels), condition, what, sure)

    def _labels(self, name: str, test: Callable[[str], bool]) -> list[str]:
        return [label for label in self.look.column(name).categories if test(label)]

    def _label_columns(self) -> list[str]:
        """The columns that could sort the rows into kinds, with those that are named so first."""
        names = dict.fromkeys([*named("row type", self.look.names), *self.look.names])
        taken = [*self.stimuli, *self.responses, subject_column(self.look.table)]
        return [name for name in names if name not in taken and self.look.levels(name) <= MOST_KINDS]

    def _column_that_names_generation(self) -> str | None:
        for name in self._label_columns():
            generating = self.look.column(name).isin(self._labels(name, says_generation))
            is_mixed = generating.sum() >= STRETCH and (self.look.filled(name) & ~generating).any()
            if is_mixed and (self.look.varies(name) or name in named("row type", [name])):
                return name
        return None

    def _generating(self) -> np.ndarray:
        if self.task is None:
            return np.zeros(len(self.keep), bool)
        return self.look.column(self.task).isin(self.generation_labels)

    def _has(self, names: list[str]) -> np.ndarray:
        """Where the role is filled. A role that no column has is missed nowhere."""
        return self.look.filled(*names) if names else np.ones(len(self.keep), bool)

    def _usual(self, names: list[str], among: np.ndarray) -> np.ndarray:
        """Where the role has a value that is not rare `among` those rows."""
        if not names:
            return np.ones(len(self.keep), bool)
        column = self.look.column(*names)
        shares = pd.Series(column[among]).value_counts(normalize=True)
        return column.isin(shares.index[shares > 0.1 / max((shares > 0).sum(), 1)])

    def _variety(self, names: list[str], rows: np.ndarray) -> int:
        """How many different values the role has in those rows. A role that no column has is as varied as need be."""
        return self.look.column(*names)[rows].dropna().unique().size if names else MOST_KINDS

    def other_events(self) -> None:
        """Instructions, fixation crosses and sounds, in a column that names the kind of each row."""
        for name in named("row type", self.look.names):
            if self.look.levels(name) <= MOST_KINDS and (self.stimuli or self.responses):
                self._other_events_in(name)

    def _other_events_in(self, name: str) -> None:
        column = self.look.column(name)
        kinds = {kind: self.keep & (column == kind) for kind in column[self.keep].dropna().unique()}
        complete = self._has(self.stimuli) & self._has(self.responses) & self._has(self.rts)
        sizes = {
            kind: (rows & complete).sum()
            for kind, rows in kinds.items()
            if self._variety(self.responses, rows) > 1 and self._variety(self.stimuli, rows) > 1
        }
        if not any(sizes.values()):
            return
        main = kinds[max(sizes, key=lambda kind: (self._answers_stimuli(kinds[kind]), sizes[kind]))] & complete
        like_main = complete & self._usual(self.stimuli, main) & self._usual(self.responses, main)
        verdicts = {kind: self._verdict(kind, rows, main, like_main) for kind, rows in kinds.items()}

        trials = [kind for kind in kinds if verdicts[kind] != "event"]
        unlabelled_trials = self.keep & column.isna() & like_main
        if unlabelled_trials.any() and len(trials) < len(kinds):
            self.leave_out_labels(name, [kind for kind in kinds if kind not in trials], "rows of other events", True)
        elif not unlabelled_trials.any():
            condition = f"{in_expression(name)} " + (f"== {trials[0]!r}" if len(trials) == 1 else f"in {trials!r}")
            self.leave_out(~column.isin(trials), condition, "rows of other events", sure=True)
        for kind in trials:
            if verdicts[kind] == "doubtful":
                self.leave_out_labels(name, [kind], f"rows of {name} {kind!r}, which are unlike the rest", sure=False)

    def _answers_stimuli(self, rows: np.ndarray) -> bool:
        """A sound may write more rows than the keyboard does, with 'responses' that do not go with the stimulus."""
        if not (self.stimuli and self.responses) or rows.sum() < 20:
            return False
        return likely_keys(self.look.column(*self.responses)[rows], self.look.column(*self.stimuli)[rows])[1] >= FOLLOWS

    def _verdict(self, kind: str, rows: np.ndarray, main: np.ndarray, like_main: np.ndarray) -> str:
        """Whether the rows of one kind are 'trials', an 'event' that is none, or 'doubtful'."""
        if says_generation(kind) or share(like_main[rows]) >= 0.5 or share(self._generating()[rows]) >= 0.5:
            return "trials"
        shows_stimuli = share(self._usual(self.stimuli, main)[rows]) >= 0.5
        without_twin = share(~self._same_trial_as(main)[rows])
        if self.responses and share(self._has(self.responses)[rows]) < 0.5:
            # Without a response they are missed trials, unless the same trials also have a row with one.
            if not shows_stimuli or without_twin == 0:
                return "event"
            if says_timeout(kind):
                return "trials" if without_twin > 0.95 else "doubtful"
            # A fixation cross comes with every trial. Trials that are only watched come in stretches.
            is_with_every_trial = rows.sum() >= main.sum() / 2 and not _in_stretches(rows)
            return "doubtful" if self.stimuli and without_twin > 0.95 and not is_with_every_trial else "event"
        if without_twin < 0.5 and not _in_stretches(rows, 2 * STRETCH):
            return "event"  # a further row of the same trials
        is_long = rows.sum() >= 8 * len(np.unique(self.look.people[rows]))
        if not is_long or self._variety(self.responses, rows) < 2:
            return "event"
        if not self._has(self.stimuli)[rows].any() and share(self._usual(self.responses, main)[rows]) >= 0.5:
            return "trials"  # of generation, perhaps: `empty_cells` asks about them
        return "doubtful" if self._has(self.stimuli)[rows].any() and self._variety(self.stimuli, rows) > 1 else "event"

    def _same_trial_as(self, others: np.ndarray) -> np.ndarray:
        if self.trial is None:
            return np.zeros(len(others), bool)
        names = [*self.blocks, self.trial]
        identities = pd.MultiIndex.from_arrays([self.look.people, *(self.look.column(name).codes for name in names)])
        return identities.isin(identities[others])

    def practice(self) -> None:
        """A label that says so is confirmed if its rows are a person's first few. 'Practice' may also mean training."""
        for name in sorted(filter(says_practice, self.look.names), key=lambda name: -self.look.filled(name).sum()):
            rows = self.look.filled(name)  # as by a PsychoPy loop of its own
            if rows[self.keep].mean() < 0.5:
                condition = f"missing({in_expression(name)})"
                self.leave_out(rows, condition, f"practice rows (by {name})", self._opens(rows, at_most=1 / 3))
        for name in self._label_columns():
            labels = self._labels(name, says_practice)
            if says_practice(name) and self.look.is_truth(name) and self.look.filled(name)[self.keep].mean() > 0.5:
                labels = self._labels(name, lambda label: label.lower() in ("1", "true", "yes", "y", "t"))
            # A label that a person has throughout, such as 'massed practice', is that of a group.
            if labels and not self._describes_people(name):
                rows = self.look.column(name).isin(labels)
                self.leave_out_labels(name, labels, f"practice rows (by {name})", self._opens(rows, at_most=1 / 3))

    def further_attempts(self) -> None:
        """Where a stimulus stays until the right key is pressed, the presses after an error are no trials."""
        scores = [name for name in named("correct", self.look.names) if self.look.is_truth(name)]
        for name in filter(says_attempt, self._label_columns()):
            column = self.look.column(name)
            first_attempt = pd.Series(column[self.keep]).value_counts().idxmax()
            further = self.keep & column.notna() & (column != first_attempt)
            labels = list(column[further].unique())
            if labels:
                is_wrong = [self.look.column(score).isin(self._labels(score, _says_no)) for score in scores]
                follow_errors = any(np.roll(wrong, 1)[further].all() for wrong in is_wrong)
                self.leave_out_labels(name, labels, f"further attempts at a trial (by {name})", sure=follow_errors)

    def _describes_people(self, name: str) -> bool:
        values = pd.Series(self.look.table.columns[name].codes[self.keep])
        return values.groupby(self.look.people[self.keep]).nunique().max() == 1

    def short_opening(self) -> None:
        """A label, in whatever words, that only a short first stretch of each person's rows has."""
        first_rows = np.flatnonzero(self.keep)[np.unique(self.look.people[self.keep], return_index=True)[1]]
        for name in self._label_columns():
            column = self.look.column(name)
            counts = pd.Series(column[self.keep]).value_counts().loc[lambda counts: counts > 0]
            label = column[first_rows[0]]
            if len(counts) < 2 or label not in counts or share(column[first_rows] == label) < 0.8:
                continue
            usual_length = counts.drop(label).median()
            if self.blocks and name not in self.blocks:
                usual_length = min(usual_length, self.keep.sum() / max(self._variety(self.blocks, self.keep), 1))
            is_short = 4 * len(first_rows) <= counts[label] <= 0.6 * usual_length
            if is_short and self._opens(column == label, at_most=1 / 4):
                self.leave_out_labels(name, [label], f"opening rows of {name} {label!r}, perhaps practice", sure=False)
                return

    def _opens(self, rows: np.ndarray, at_most: float) -> bool:
        """Whether those rows come before all others of their person, and are at most that share of anyone's."""
        rows = rows[self.keep]
        people = self.look.people[self.keep]
        others_before = pd.Series(~rows).groupby(people).cummax().to_numpy()
        return pd.Series(rows).groupby(people).mean().max() <= at_most and not (rows & others_before).any()

    def empty_cells(self) -> None:
        """Rows that lack a stimulus, a block or a number go only if nothing else in them is like a trial."""
        shown = self._has(self.stimuli)
        answered = self._usual(self.responses, self.keep & shown) if self.responses else self._has(self.rts)
        if not self.stimuli:
            shown = answered
        unprompted = self.keep & ~shown & answered & ~self._generating()
        if self.responses and _in_stretches(unprompted):
            self._ask_about_task(unprompted)
        like_trials = shown | (unprompted if _in_stretches(unprompted) else False)

        if self.stimuli and not (unprompted & ~self._generating()).any():
            self._leave_out_empty(self.stimuli, "rows without a stimulus", sure=True)
        for columns in ([self.trial], self.blocks, [subject_column(self.look.table)]):
            names = [name for name in columns if name]
            if names and not (self._lacking(names) & like_trials).any():
                self._leave_out_empty(names, f"rows without {names[0]}", sure=True)

        # What is left is like a trial. A single empty cell stays, and reading stops there if it has to.
        lacking = self._lacking(self.stimuli)
        if _in_stretches(lacking) or (lacking & ~answered).any():
            what = "rows without a stimulus (generation needs a `task` column, or a `generation` table)"
            self._leave_out_empty(self.stimuli, what, sure=False)
        if _in_stretches(self._lacking(self.blocks)):
            self._leave_out_empty(self.blocks, "trials without a block, perhaps practice", sure=False)

    def _lacking(self, names: list[str]) -> np.ndarray:
        return self.keep & ~self._has(names) & ~self._generating()

    def _leave_out_empty(self, names: list[str], what: str, sure: bool) -> None:
        alternatives = [f"not missing({in_expression(name)})" for name in names]
        if self.task and (self._generating() & ~self._has(names)).any():
            alternatives.append(f"{in_expression(self.task)} in {self.generation_labels!r}")
        condition = " or ".join(alternatives)
        self.leave_out(self._lacking(names), f"({condition})" if len(alternatives) > 1 else condition, what, sure)

    def _ask_about_task(self, unprompted: np.ndarray) -> None:
        """Responses without stimuli may be generation under another name. This finds the column that marks them."""
        shown = self.keep & self._has(self.stimuli)
        for name in [self.task] if self.task else sorted(self._label_columns(), key=self.look.levels):
            column = self.look.column(name)
            labels = list(column[unprompted].unique())
            if column[unprompted | shown].notna().all() and not column[shown].isin(labels).any():
                self.task = name
                self.generation_labels = [*self.generation_labels, *labels]
                return


def _says_no(label: str) -> bool:
    return label.lower() in ("0", "false", "no", "n", "f")


def _in_stretches(rows: np.ndarray, length: int = STRETCH) -> bool:
    stretches = np.count_nonzero(rows & np.diff(rows, prepend=False))
    return bool(rows.any() and rows.sum() >= length * stretches)


def describe_rows(draft: Draft, look: Evidence, stimuli: list[str], with_tasks: bool) -> np.ndarray:
    """Proposes `where` and the tasks, and returns the rows that are trials, on the likeliest answers.

    `stimuli` has the stimulus' columns, where their names do not give them away.
    """
    rows = RowFilter(look, stimuli)
    rows.other_events()
    rows.practice()
    rows.further_attempts()
    rows.empty_cells()
    rows.short_opening()

    sure = " and ".join(rows.sure) or None
    if rows.doubts:
        without_doubts = " and ".join([*rows.sure, *(doubt.condition for doubt in rows.doubts)])
        descriptions = "; ".join(doubt.description for doubt in rows.doubts)
        options = [f"{inline(without_doubts)}  to leave them out", f"{inline(sure)}  to keep them"]
        draft.entries["where"] = Question(f"Are these trials of the study? {descriptions}.", options, without_doubts)
    elif sure:
        draft.entries["where"] = Confirmed(sure, f"of {len(rows.keep):,} rows, leaves out {listing(rows.reasons)}")
    if with_tasks:
        _describe_tasks(draft, rows)
    return rows.keep


def _describe_tasks(draft: Draft, rows: RowFilter) -> None:
    name = rows.task or rows.look.table.find("task")
    if name is None:
        return
    labels = list(rows.look.column(name).categories)
    if not rows.doubts:  # or else rows may be kept whose labels have to be there
        labels = list(rows.look.column(name)[rows.keep].dropna().unique())
    if rows.task is None and len(labels) < 2:
        return
    draft.map("task", [name], "it names the tasks")
    tasks: dict[str, Confirmed | Question] = {}
    for label in labels:
        if says_generation(label):
            tasks[label] = Confirmed("generation")
        elif label in rows.generation_labels:
            options = ["generation  if people made up the sequence", "rt  if not. `where` can leave the rows out"]
            tasks[label] = Question(f"Which task is {label!r}? It has responses and no stimuli.", options, "generation")
        else:
            tasks[label] = Confirmed("rt")
    draft.entries["tasks"] = tasks
    if len(rows.generation_labels) > 1 or (rows.task and len(labels) > 2):
        draft.entries["keep_columns"] = Confirmed([name], "its labels say more than the task, such as the instruction")
