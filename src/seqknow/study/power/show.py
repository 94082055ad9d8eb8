"""The answer of a power analysis, in sentences and tables."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from seqknow.report import apa
from seqknow.report.phrases import plural
from seqknow.study.power.real_sets import USUAL_EFFECT_MS
from seqknow.study.power.settings import MOST_PEOPLE

NO_VALUE = "—"
NAMES = {
    "learning": "Learning effect",
    "growth": "Growth of learning",
    "group": "Group difference",
    "instruction": "Inclusion against exclusion",
    "other_measure": "Correlation with another measure",
    "distance": "Fall in distance",
    "correlation": "RT–transition correlation",
}


def share(value: float) -> str:
    """A simulation cannot show that power is 100%."""
    return "over 99%" if value > 0.995 else apa.percent(value, 0)


def amount(value: float) -> str:
    return apa.number(value, 0 if abs(value) >= 10 else 1)


def estimate(test: str, value: float) -> str:
    """A test's effect in its own unit."""
    if pd.isna(value):
        return NO_VALUE
    if test in ("correlation", "other_measure"):
        return f"*r* = {apa.number(value, zero=False)}"
    if test == "distance":
        return f"{apa.number(value)} nats"
    return f"{amount(value)} {'points' if test == 'instruction' else 'ms'}"


def rounded(count: float) -> str:
    """A count that is only rough, to two digits."""
    return apa.count(float(f"{count:.2g}"))


@dataclass(frozen=True, eq=False)
class Answer:
    """The tables of `summary.summarise`, and the page's settings."""

    power: pd.DataFrame
    sizes: pd.DataFrame
    people: pd.DataFrame
    settings: Mapping[str, Any]

    @cached_property
    def tests(self) -> list[str]:
        return [test for test in NAMES if test in set(self.sizes["test"])]

    @cached_property
    def lengths(self) -> list[int]:
        return sorted(set(self.sizes["blocks"]))

    @cached_property
    def pilot(self) -> pd.DataFrame:
        """The pilot's own people, by test, at `blocks`. It is empty without a pilot."""
        return self.people[(self.people["source"] == "pilot") & (self.people["blocks"] == self.blocks)].set_index(
            "test"
        )

    @cached_property
    def simulated(self) -> pd.DataFrame:
        """The simulated learners, by test and effect, at `blocks`."""
        rows = self.people.query("source == 'simulation' and effect > 0 and not low_end")
        return rows[rows["blocks"] == self.blocks].set_index(["test", "effect"])

    @cached_property
    def blocks(self) -> int:
        """The length that the page leads with: the study's own, or else the nearest."""
        if self.settings["plan"]["pilot"]:
            return int(self.people["planned_blocks"].max())
        return min(self.lengths, key=lambda blocks: abs(blocks - design_blocks(self.settings["design"])))

    @cached_property
    def effect(self) -> float:
        """The effect that the page leads with: the smallest in ms, or else the one that is most like real people's."""
        effects = sorted(set(self.sizes["effect"]))
        if self.settings["effects_ms"]:
            return min(self.settings["effects_ms"])
        if self.settings["plan"]["spread"]:
            distances = (self.simulated.loc["learning", "mean"].abs() - USUAL_EFFECT_MS).abs()
            return distances.fillna(math.inf).idxmin()
        return min(effects, key=lambda effect: abs(effect - 1))

    @property
    def has_blocked_conditions(self) -> bool:
        if len(self.pilot):
            return bool(self.pilot["is_blocked"].iloc[0])
        return self.settings["plan"]["contrasts"]["learning"]["within"][0] == "sequence"

    def case_name(self, effect: float, low_end: bool) -> str:
        if low_end:
            return "Pilot’s low end"
        if len(self.pilot) and effect == self.pilot["effect"].iloc[0]:
            return "As in the pilot"
        if self.settings["effects_ms"]:
            return f"Learning of {effect:g} ms"
        return f"Pilot × {effect:g}" if len(self.pilot) else f"Rate × {effect:g}"

    def leading_row(self, test: str) -> Any:
        """That of `effect`, or else that of the pilot's own: an effect in ms says nothing of some tests."""
        rows = self.sizes[(self.sizes["test"] == test) & (self.sizes["blocks"] == self.blocks) & ~self.sizes["low_end"]]
        nearest = rows.sort_values("effect", key=lambda effects: (effects - self.effect).abs())
        return next(nearest.itertuples(), None)

    def is_assumed(self, test: str) -> bool:
        """Whether the size of a test's effect is an assumption, which neither a pilot nor a learner stands behind."""
        plan = self.settings["plan"]
        if test == "instruction":
            return bool(plan["points"]) or not plan["pilot"]
        if test == "group":
            return "group" not in self.pilot.index and plan["comparison"]["rate"] != 1
        return test == "other_measure"

    def lines(self) -> str:
        """A Markdown list with the answer to each question."""
        lines = []
        for test in self.tests:
            row = self.leading_row(test)
            if row is None:
                continue
            if pd.isna(row.size):
                lines.append(f"- **{NAMES[test]}**: the grid has too few people, trials or runs for this test.")
                continue
            size = estimate(test, row.estimate) + (", assumed" if self.is_assumed(test) else "")
            lines.append(f"- **{NAMES[test]}** ({size}): {self._line(row)}")
        return "\n".join([*lines, f"- **A reliable score for each person**: {self.reliability()}"])

    def _line(self, row: Any) -> str:
        same_case = self.sizes[["test", "blocks", "effect"]].eq([row.test, row.blocks, row.effect]).all(axis=1)
        low = next(self.sizes[same_case & self.sizes["low_end"]].itertuples(), None)
        if low is not None and not self._is_shown(row.test):
            doubtful = "the true spread over people" if row.test == "other_measure" else "the effect"
            return (
                f"**the pilot cannot say**, since its 95% interval for {doubtful} includes 0. Taken at face value, it "
                f"calls for {people_needed(row)}."
            )
        sentences = [f"**{people_needed(row)}**{_remark(row)}."]
        if pd.notna(row.planned_power):
            sentences.append(f"The planned {self.settings['planned_size']} give {share(row.planned_power)}.")
        if low is not None:
            there = f"At the low end of the pilot’s interval ({estimate(low.test, low.estimate)})"
            if low.smallest_is_enough:
                sentences.append(f"{there} that still holds.")
            else:
                sentences.append(f"{there} it takes {people_needed(low)}, and {self._power_left(row, low)}.")
        if row.inflated:
            sentences.append(f"Beware: without learning, it is significant {share(row.false_positives)} of the time.")
        if row.test == "instruction" and not len(self.pilot):
            sentences.append("This assumes full control over what is generated, and real people may show far less.")
        return " ".join(sentences)

    def _power_left(self, row: Any, low: Any) -> str:
        """At the low end, for the planned sample if there is one, and else for the recommended one."""
        if pd.notna(low.planned_power):
            return f"the planned {self.settings['planned_size']} give {share(low.planned_power)}"
        size = apa.count(row.size) if row.reached else rounded(min(row.size, MOST_PEOPLE))
        return f"{size} give {share(low.power_left)}"

    def _is_shown(self, test: str) -> bool:
        """Whether the pilot's interval leaves out 0, for the effect on which this test rests."""
        if test == "other_measure":
            return bool(self.pilot.loc["learning", "true_sd_low"] > 0)
        return bool(self.pilot.loc[test if test in self.pilot.index else "learning", "is_shown"])

    def reliability(self) -> str:
        target = apa.number(self.settings["reliability"], zero=False)
        score = self.pilot.loc["learning"] if len(self.pilot) else self.simulated.loc["learning", self.effect]
        if not score["true_sd"] > 0:
            return "people differ no more than trial noise would make them, so no number of trials is enough."
        needed = f"**about {rounded(score['trials_needed'])} tested trials** give a reliability of {target}"
        if len(self.pilot):
            most = rounded(score["trials_needed_high"]) if math.isfinite(score["trials_needed_high"]) else "no limit"
            needed += f" (the pilot’s interval runs from {rounded(score['trials_needed_low'])} to {most})"
        whose = "The pilot’s" if len(self.pilot) else "This design’s"
        return f"{needed}. {whose} {apa.count(score['trials'])} give {apa.number(score['reliability'], zero=False)}."

    def size_table(self) -> pd.DataFrame:
        """The people needed, with a column for each length. Every cell is Markdown."""
        rows = []
        for test in self.tests:
            for (effect, low_end), lengths in self.sizes[self.sizes["test"] == test].groupby(["effect", "low_end"]):
                cells = {plural(row.blocks, "block"): _size_cell(row) for row in lengths.itertuples()}
                name = self.case_name(effect, low_end)
                if test == "instruction" and self.settings["plan"]["points"]:
                    name = "Assumed"
                rows.append({"Test": NAMES[test], "Effect": name, **cells})
        columns = ["Test", "Effect", *(plural(blocks, "block") for blocks in self.lengths)]
        return pd.DataFrame(rows, columns=columns).fillna(NO_VALUE)

    def false_positives(self) -> str:
        """What the tests find where there is nothing to find."""
        null = self.power[(self.power["effect"] == 0) & self.power["power"].notna()]
        if null.empty:
            return "No test could be made of them."
        alpha = f"{100 * self.settings['alpha']:g}%"
        rates = null.groupby("test")["power"].mean()
        summary = (
            f"Over all designs, the tests were significant in {apa.percent(rates.min())} to {apa.percent(rates.max())} "
            f"of those runs, where {alpha} is right."
        )
        worst = null[null["inflated"]].sort_values("power", ascending=False).drop_duplicates("test").sort_index()
        cases = []
        for row in worst.itertuples():
            practice = "with" if row.practice else "without"
            design = f"{row.size} people and {plural(row.blocks, 'block')}, {practice} practice"
            cases.append(f"“{NAMES[row.test]}” (up to {share(row.power)}, at {design})")
        if cases:
            return f"{summary} **The design inflates false positives** for {apa.listing(cases)}."
        return f"{summary} No rate lies above {alpha} by more than Monte Carlo error."


def design_blocks(design: Mapping[str, Any]) -> int:
    return design["sessions"] * design["blocks_per_session"]


def people_needed(row: Any) -> str:
    """A row of `power_sizes` in words."""
    people = "people a group" if row.test == "group" else "people"
    if _has_no_bound(row):
        return f"more than {rounded(row.size_low)} {people}"
    return f"{apa.count(row.size)} {people}" if row.reached else f"roughly {rounded(row.size)} {people}"


def _has_no_bound(row: Any) -> bool:
    """Whether the curve may never reach the target. A number read from it would then only look like an answer."""
    return not row.reached and math.isinf(row.size_high)


def _remark(row: Any) -> str:
    if row.smallest_is_enough:
        return ", the fewest that we tried"
    if _has_no_bound(row):
        return ", since power hardly rose over the sizes that we tried"
    beyond = "" if row.reached else ", which is beyond the sizes that we tried"
    return f" {_size_interval(row)}{beyond}"


def _size_interval(row: Any) -> str:
    written = apa.count if row.reached else rounded
    most = written(row.size_high) if math.isfinite(row.size_high) else "no limit"
    return f"[{written(row.size_low)}, {most}]"


def _size_cell(row: Any) -> str:
    if pd.isna(row.size):
        return NO_VALUE
    if row.smallest_is_enough:
        size = f"**≤ {apa.count(row.size)}**"
    elif _has_no_bound(row):
        size = f"**> {rounded(row.size_low)}**"
    else:
        number = apa.count(row.size) if row.reached else f"≈ {rounded(row.size)}"
        size = f"**{number}** {_size_interval(row)}"
    return f"{size} for {estimate(row.test, row.estimate)}"
