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
from seqknow.participants.settings import Participants
from seqknow.seeds import derive
from seqknow.study.non_learners import without_learning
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
    rows = [
        (number, *scenario, *row)
        for number in replications
        for scenario in scenarios(effects)
        for row in grid.tests(scenario, derive(seed, "power", number, *scenario))
    ]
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
        plan, others = self.plan, {}
        if plan.comparison:
            people = people_in(self.participants, scenario, plan.comparison.rate)
            for blocks, sizes, flagged in self.studies(str(plan.comparison.group), people, derive(seed, "comparison")):
                others[blocks, sizes[0]] = self.cells(flagged, blocks)
        for blocks, sizes, flagged in self.studies(str(plan.group), people_in(self.participants, scenario), seed):
            cells = self.cells(flagged, blocks)
            if plan.hmm:
                grammatical = grammatical_blocks(self.design, blocks)
                ends = flagged[flagged["block"].isin([grammatical[0], grammatical[-1]])]
            for size in sizes:
                results = {"learning": outcomes.learning_effect(_first(cells, size))}
                if plan.comparison:
                    pair = _first(cells, size), _first(others[blocks, sizes[0]], size)
                    results["group"] = outcomes.group_difference(*pair)
                if plan.hmm:
                    results |= outcomes.knowledge(_first(ends, size), self.pipeline, seed)
                yield from ((blocks, size, test, *outcome) for test, outcome in results.items())

    def studies(self, group: str, people: Participants, seed: int) -> Iterator[tuple[int, list[int], pd.DataFrame]]:
        """For each length, the flagged trials, and the sample sizes that can be taken from them."""
        pooled = any(
            isinstance(rule, Sd | Mad) and rule.by is not None and "subject" not in rule.by for rule in self.exclude
        )
        design = None
        for blocks in sorted(self.lengths, reverse=True):
            if not design or random_blocks(self.design, blocks) != [b for b in design.random_blocks if b <= blocks]:
                design = resized(self.design, group, max(self.sizes), blocks)
                trials = self.pipeline.run(["trials"], design=design, participants=people, seed=seed)["trials"]
            if blocks < design.blocks:
                trials = trials[trials["block"] <= blocks].reset_index(drop=True)
            for sizes in [[size] for size in self.sizes] if pooled else [self.sizes]:
                own = _first(trials, sizes[0]) if pooled else trials
                yield blocks, sizes, self.pipeline.run(["flagged"], {"trials": own}, design=design)["flagged"]

    def cells(self, flagged: pd.DataFrame, blocks: int) -> pd.DataFrame:
        learning = self.plan.learning
        with located(f"power.learning, with {blocks} blocks"):
            tested = flagged["block"].isin(tested_blocks(learning, self.design, blocks))
            return outcomes.cell_values(flagged, tested.to_numpy(), learning)


def _first(table: pd.DataFrame, people: int) -> pd.DataFrame:
    return table[table["subject"].cat.codes < people].reset_index(drop=True)
