"""The stage that runs a grid with a pilot: its participants are matched to the pilot's people."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.analysis.left_out import Outcome, has
from seqknow.design.settings import Design
from seqknow.errors import InputError, located
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.stats.student import critical_t
from seqknow.study.power.differences import moments
from seqknow.study.power.outcomes import tests_of_differences
from seqknow.study.power.pilot import Pilot, TooLittleData
from seqknow.study.power.plan import PRACTICE, Contrast, Plan
from seqknow.study.power.population import TAIL, Population
from seqknow.tables import Tables, stacked

TABLES = ("power_tests", "power_moments", "power_pilot", "power_scores")
SCORES_SHOWN = 5000  # simulated people, for the figure that sets them beside the pilot's


class Case(NamedTuple):
    """What the simulated people's mean effects are."""

    effect: float  # as the tables name it
    multiple: float | None  # of the pilot's effects; None where `effect` is in ms
    low_end: bool = False


def replicate_pilot(
    flagged: pd.DataFrame,
    design: Design | None,
    plan: Plan,
    sizes: list[int],
    lengths: list[int] | None,
    effects: list[float],
    in_ms: bool,
    replications: int,
    seed: int,
) -> Tables:
    """`power_tests` and `power_moments` are as without a pilot, and `power_left_out` has what it cannot speak for.

    `power_pilot` describes the pilot's own people, for each test and length. `power_scores` has their learning scores
    at the planned length, beside those of a simulated sample.
    """
    outcome = Outcome("power", TABLES)
    pilot, other_group = _groups(Pilot(flagged.assign(subject=flagged["subject"].astype("category")), design), plan)
    contrasts = _oriented(pilot, plan, outcome)
    if "learning" not in contrasts:
        return outcome.finished()
    trainings = {}
    for blocks in sorted({*(lengths or []), pilot.planned_blocks}):
        populations = _populations(pilot, other_group, contrasts, blocks, outcome)
        if populations:
            trainings[blocks] = _Training(blocks, populations, plan)
    if not trainings:
        return outcome.finished()

    planned = trainings[min(trainings, key=lambda blocks: abs(blocks - pilot.planned_blocks))]
    people = planned.populations["learning"]
    pilots_effect = abs(people.means.item()) if in_ms else 1.0
    cases = [Case(0.0, 0), Case(pilots_effect, 1), Case(pilots_effect, 1, low_end=True)]
    cases += [Case(effect, None if in_ms else effect) for effect in effects if effect != pilots_effect]
    tests = []
    samples = []
    described = []
    for training in counted(trainings.values()):
        for case in counted(cases):
            case_tests, case_samples = training.replicate(case, sizes, replications, seed)
            tests += case_tests
            samples += case_samples
        for test, population in training.populations.items():
            row = {"test": test, "blocks": training.blocks, **population.described()}
            if test == "group":  # what is tested is how it differs from the planned group
                row["is_shown"] = training.low_difference() != 0
            if test == "growth":
                row["over"] = contrasts[test].over
            described.append(row)

    simulated, _ = people.draw(people.means, SCORES_SHOWN, np.random.default_rng(derive(seed, "power", "scores")))
    scores = {"pilot": people.observed.people, "simulation": simulated}
    overall = {"effect": pilots_effect, "planned_blocks": planned.blocks, "people_in_all": flagged["subject"].nunique()}
    overall["is_blocked"] = pilot.has_random_blocks(contrasts["learning"])
    outcome.tables = {
        "power_tests": pd.DataFrame(tests),
        "power_moments": pd.DataFrame(samples),
        "power_pilot": pd.DataFrame(described).assign(**overall),
        "power_scores": stacked(
            {name: pd.DataFrame({"score": scores[name].values[:, 0]}) for name in scores}, "source"
        ),
    }
    return outcome.finished()


def _groups(everybody: Pilot, plan: Plan) -> tuple[Pilot, Pilot | None]:
    """The planned group's people, and those of the group that it is compared with, if the pilot has that one too."""
    with located("power.group"):
        planned = everybody.groups == plan.group if everybody.has_group(plan.group) else None
    other_group = None
    with located("power.comparison.group"):
        if plan.comparison and plan.comparison.group != plan.group and everybody.has_group(plan.comparison.group):
            members = everybody.groups == plan.comparison.group
            others = everybody.groups.notna() & ~members
            if others.any():
                other_group = everybody.of_people(members)
                planned = others if planned is None else planned
    return everybody if planned is None else everybody.of_people(planned), other_group


def _oriented(pilot: Pilot, plan: Plan, outcome: Outcome) -> dict[str, Contrast]:
    """Those of the plan's contrasts that the pilot has the trials for, with their levels."""
    with located("power.learning"):
        try:
            if not has(pilot.flagged, "rt"):
                raise TooLittleData("The pilot has no RTs.")
            learning = pilot.oriented(plan.contrasts["learning"])
        except TooLittleData as error:
            outcome.leave_out("learning", str(error))
            return {}
    contrasts = {"learning": learning}
    if "growth" in plan.contrasts:
        with outcome.attempt("growth"):
            growth = plan.contrasts["growth"]
            units = PRACTICE if growth.over == "block" else [growth.over]  # without blocks, the others stand in
            over = next((unit for unit in units if unit in pilot.flagged), None)
            if over is None:
                raise InputError(f"The pilot has no column {growth.over!r}.")
            within = list(dict.fromkeys(over if name == growth.over else name for name in growth.within))
            contrasts["growth"] = growth.model_copy(update={"levels": learning.levels, "over": over, "within": within})
    if "instruction" in plan.contrasts:
        with outcome.attempt("instruction"):
            if not has(pilot.flagged, "generation"):
                raise InputError("The pilot has no generation trials.")
            contrasts["instruction"] = pilot.oriented(plan.contrasts["instruction"])
    return contrasts


def _populations(
    pilot: Pilot, other_group: Pilot | None, contrasts: dict[str, Contrast], blocks: int, outcome: Outcome
) -> dict[str, Population]:
    """One for each contrast, and one for a second `group` in the pilot. Without one for learning, there is none."""
    sources = {test: (pilot, contrast) for test, contrast in contrasts.items()}
    if other_group:
        sources["group"] = (other_group, contrasts["learning"])
    populations = {}
    for test, (people, contrast) in sources.items():
        try:
            observed = people.observe(contrast, blocks)
            if test == "growth" and observed.people.values.shape[1] < 2:
                raise TooLittleData(f"the trials have only one level of {contrast.over!r}.")
            populations[test] = Population(observed)
        except TooLittleData as error:
            outcome.leave_out(test, f"For a training of {blocks} blocks: {error}")
            if test == "learning":
                return {}
    return populations


@dataclass(frozen=True, eq=False)
class _Training:
    """The planned study at one length."""

    blocks: int
    populations: dict[str, Population]
    plan: Plan

    def replicate(self, case: Case, sizes: list[int], replications: int, seed: int) -> tuple[list[dict], list[dict]]:
        """A row for each test, size and replication, and one with the moments of each replication's largest sample."""
        means = self.means(case)
        cell = {"effect": float(case.effect), "practice": True, "low_end": case.low_end, "blocks": self.blocks}
        tests = []
        samples = []
        for number in range(1, replications + 1):
            place = {"replication": number, **cell}
            values = {}
            for test in means:
                population = self.populations.get(test, self.populations["learning"])
                rng = np.random.default_rng(derive(seed, "power", test, *place.values()))
                people, work = population.draw(means[test], max(sizes), rng)
                values[test] = people.values
                if test in ("learning", "instruction"):
                    samples.append(place | {"test": test, **moments(people, work)})
            for size in sizes:
                for test, result in tests_of_differences(values, size, self.plan).items():
                    tests.append(place | {"size": size, "test": test, **result._asdict()})
        return tests, samples

    def means(self, case: Case) -> dict[str, np.ndarray]:
        """The mean effects of the people behind each test. One that the case says nothing about has none."""
        learning = self.populations["learning"]
        if case.multiple is None:
            multiple = case.effect / learning.means.item()
            means = {"learning": multiple * learning.means}
        else:
            multiple = case.multiple
            means = {}
            for test, population in self.populations.items():
                means[test] = population.low_means if case.low_end else multiple * population.means
        if self.plan.points and "instruction" in means:
            means["instruction"] = np.array([multiple * self.plan.points])
            if case.low_end:  # an assumed difference has no interval
                del means["instruction"]

        if "group" in self.populations:
            difference = self.low_difference() if case.low_end else multiple * self.difference()
            means["group"] = means["learning"] - difference
        elif self.plan.comparison:
            means["group"] = self.plan.comparison.rate * means["learning"]
        return means

    def difference(self) -> float:
        """Between the pilot's two groups."""
        return (self.populations["learning"].means - self.populations["group"].means).item()

    def low_difference(self) -> float:
        """The end of the difference's 95% interval that is nearer to 0, or 0 if the interval holds it."""
        groups = [self.populations[name].observed.people.values for name in ("learning", "group")]
        standard_error = np.sqrt(sum(scores.var(ddof=1) / len(scores) for scores in groups))
        half_width = critical_t(1 - 2 * TAIL, sum(map(len, groups)) - 2) * standard_error
        return float(np.clip(0, self.difference() - half_width, self.difference() + half_width))
