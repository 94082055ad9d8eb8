"""The stage that runs a batch of replications over a grid.

A person's trials do not depend on how many others there are, or on the blocks that follow. So each replication
simulates the largest and longest study once, and the smaller ones are its first people and its first blocks.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from seqknow.analysis.exclusion_rules import Mad, Rule, Sd
from seqknow.design.settings import Design
from seqknow.errors import located
from seqknow.participants.settings import Participants, without_learning
from seqknow.seeds import derive
from seqknow.study.power import outcomes
from seqknow.study.power.settings import PlannedTests
from seqknow.study.power.variants import (
    Scenario,
    grammatical_blocks,
    random_blocks,
    resized,
    scenarios,
    tested_blocks,
)
from seqknow.study.runner import Pipeline
from seqknow.tables import Tables

COLUMNS = ["replication", "effect", "practice", "blocks", "size", "test", "estimate", "p"]


def replicate(
    pipeline: Pipeline,
    design: Design,
    participants: Participants,
    exclude: list[Rule],
    plan: PlannedTests,
    sizes: list[int],
    lengths: list[int],
    effects: list[float],
    replications: list[int],
    seed: int,
) -> Tables:
    """`power_tests`: the estimate and p of each test, in each replication and cell. `plan` is `settled`."""
    grid = _Grid(pipeline, design, participants, exclude, plan, sizes, lengths)
    rows = []
    for number in replications:
        for scenario in scenarios(effects):
            for test in grid.tests(scenario, derive(seed, "power", number, *scenario)):
                rows.append((number, *scenario, *test))
    return {"power_tests": pd.DataFrame(rows, columns=COLUMNS)}


def people_in(participants: Participants, scenario: Scenario, rate: float = 1) -> Participants:
    """The participants of a scenario, with their learning rate multiplied by `rate` too, and no planted slow block."""
    effect = scenario.effect * rate
    if not effect:
        return without_learning(participants, scenario.practice)
    network = participants.network
    changes = {
        "rate": min(effect * participants.rate, 1),
        "network": network.model_copy(update={"rate": effect * network.rate, "fast_rate": effect * network.fast_rate}),
        "slow_blocks": [],
    }
    return participants.model_copy(update=changes)


@dataclass(frozen=True)
class _Grid:
    pipeline: Pipeline
    design: Design
    participants: Participants
    exclude: list[Rule]
    plan: PlannedTests
    sizes: list[int]
    lengths: list[int]

    def tests(self, scenario: Scenario, seed: int) -> Iterator[tuple]:
        """Each test in each cell of the grid, as its blocks, size, name, estimate and p."""
        plan = self.plan
        other_group: dict[tuple[int, int], pd.DataFrame] = {}
        if plan.comparison:
            people = people_in(self.participants, scenario, plan.comparison.rate)
            for blocks, sizes, flagged in self.studies(str(plan.comparison.group), people, derive(seed, "comparison")):
                cells = self.cells(flagged, blocks)
                other_group |= {(blocks, size): _first_people(cells, size) for size in sizes}

        for blocks, sizes, flagged in self.studies(str(plan.group), people_in(self.participants, scenario), seed):
            cells = self.cells(flagged, blocks)
            if plan.hmm:
                grammatical = grammatical_blocks(self.design, blocks)
                first_and_last = flagged[flagged["block"].isin([grammatical[0], grammatical[-1]])]
            for size in sizes:
                sample = _first_people(cells, size)
                results = {"learning": outcomes.learning_effect(sample)}
                if plan.comparison:
                    results["group"] = outcomes.group_difference(sample, other_group[blocks, size])
                if plan.hmm:
                    results |= outcomes.knowledge(_first_people(first_and_last, size), self.pipeline, seed)
                for test, result in results.items():
                    yield blocks, size, test, result.estimate, result.p

    def studies(self, group: str, people: Participants, seed: int) -> Iterator[tuple[int, list[int], pd.DataFrame]]:
        """For each length, the sample sizes that can be taken from a table of flagged trials, and that table."""
        design = None
        for blocks in sorted(self.lengths, reverse=True):
            if design is None or not self.begins_with(design, blocks):
                design = resized(self.design, group, max(self.sizes), blocks)
                trials = self.pipeline.run(["trials"], design=design, participants=people, seed=seed)["trials"]
            if blocks < design.blocks:
                trials = trials[trials["block"] <= blocks].reset_index(drop=True)
            if self.pools_people:
                for size in self.sizes:
                    yield blocks, [size], self.flagged(_first_people(trials, size), design)
            else:
                yield blocks, self.sizes, self.flagged(trials, design)

    def begins_with(self, longer: Design, blocks: int) -> bool:
        """Whether the first `blocks` of a longer study have the random blocks that a study of that length would."""
        return [block for block in longer.random_blocks if block <= blocks] == random_blocks(self.design, blocks)

    @property
    def pools_people(self) -> bool:
        """Whether an outlier rule looks across people, so that each sample size needs its own exclusions."""
        trimming = [rule for rule in self.exclude if isinstance(rule, Sd | Mad)]
        return any(rule.by is not None and "subject" not in rule.by for rule in trimming)

    def flagged(self, trials: pd.DataFrame, design: Design) -> pd.DataFrame:
        return self.pipeline.run(["flagged"], {"trials": trials}, design=design)["flagged"]

    def cells(self, flagged: pd.DataFrame, blocks: int) -> pd.DataFrame:
        learning = self.plan.learning
        with located(f"power.learning, with {blocks} blocks"):
            tested = flagged["block"].isin(tested_blocks(learning, self.design, blocks))
            return outcomes.cell_values(flagged, tested.to_numpy(), learning)


def _first_people(table: pd.DataFrame, people: int) -> pd.DataFrame:
    return table[table["subject"].cat.codes < people].reset_index(drop=True)
