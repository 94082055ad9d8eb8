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
from seqknow.material import Material
from seqknow.participants.settings import Participants
from seqknow.seeds import derive
from seqknow.study.power import outcomes
from seqknow.study.power.settings import Plan
from seqknow.study.power.variants import (
    Scenario,
    grammatical_blocks,
    people_in,
    random_blocks,
    resized,
    scenarios,
    tested_blocks,
)
from seqknow.study.prepare import prepare
from seqknow.study.settings import Conditions, GenerationSettings
from seqknow.study.simulate import simulate
from seqknow.tables import Tables

COLUMNS = ["replication", "effect", "practice", "blocks", "size", "test", "estimate", "p"]


def replicate(
    material: Material,
    design: Design,
    participants: Participants,
    conditions: Conditions,
    exclude: list[Rule],
    plan: Plan,
    fitting: GenerationSettings,
    sizes: list[int],
    lengths: list[int],
    effects: list[float],
    replications: list[int],
    seed: int,
) -> Tables:
    """`power_tests`: the estimate and p of each test, in each replication and cell. `plan` is `settled`."""
    grid = _Grid(material, design, participants, conditions, exclude, plan, fitting, sizes, lengths)
    rows = [
        (number, *scenario, *row)
        for number in replications
        for scenario in scenarios(effects)
        for row in grid.tests(scenario, derive(seed, "power", number, *scenario))
    ]
    return {"power_tests": pd.DataFrame(rows, columns=COLUMNS)}


@dataclass(frozen=True)
class _Grid:
    material: Material
    design: Design
    participants: Participants
    conditions: Conditions
    exclude: list[Rule]
    plan: Plan
    fitting: GenerationSettings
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
                    results |= outcomes.knowledge(_first(ends, size), self.material, self.fitting, plan.ngram, seed)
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
                trials = simulate(self.material, design, people, seed)["trials"]
            if blocks < design.blocks:
                trials = trials[trials["block"] <= blocks].reset_index(drop=True)
            for sizes in [[size] for size in self.sizes] if pooled else [self.sizes]:
                own = _first(trials, sizes[0]) if pooled else trials
                yield blocks, sizes, prepare(own, self.material, design, self.conditions, self.exclude)["flagged"]

    def cells(self, flagged: pd.DataFrame, blocks: int) -> pd.DataFrame:
        learning = self.plan.learning
        with located(f"power.learning, with {blocks} blocks"):
            tested = flagged["block"].isin(tested_blocks(learning, self.design, blocks))
            return outcomes.cell_values(flagged, tested.to_numpy(), learning)


def _first(table: pd.DataFrame, people: int) -> pd.DataFrame:
    return table[table["subject"].cat.codes < people].reset_index(drop=True)
