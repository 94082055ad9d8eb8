"""The stage that runs a batch of replications over a grid, without a pilot: its participants learn the sequence.

A person's trials do not depend on how many others there are, or on the blocks that follow. So each replication
simulates the largest and longest study once, and the smaller ones are its first people and its first blocks. No two
replications share a person.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from seqknow.analysis.exclusion_rules import Mad, Rule, Sd
from seqknow.design.settings import Design
from seqknow.errors import located
from seqknow.participants.settings import Participants
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.study.power import outcomes
from seqknow.study.power.differences import Differences, differences, effort, moments, tested_trials
from seqknow.study.power.plan import Contrast, Plan
from seqknow.study.power.variants import Scenario, grammatical_blocks, people_in, random_blocks, resized, scenarios
from seqknow.study.runner import Pipeline
from seqknow.tables import Tables


def replicate(
    power_rates: pd.DataFrame,
    pipeline: Pipeline,
    design: Design,
    participants: Participants,
    exclude: list[Rule],
    plan: Plan,
    sizes: list[int],
    lengths: list[int],
    replications: list[int],
    seed: int,
) -> Tables:
    """`power_tests`: each test's result in each replication and cell. `power_moments`: those of the largest samples."""
    grid = _Grid(pipeline, design, exclude, plan, sizes, lengths)
    rates = power_rates.set_index("effect")
    tests = []
    samples = []
    for number in counted(replications):
        for scenario in scenarios(list(rates.index)):
            people = other_people = people_in(participants, scenario)
            if scenario.effect:
                multiple, other_multiple, rate_sd = rates.loc[scenario.effect].tolist()
                varied = participants.model_copy(update={"rate_sd": rate_sd})
                people = people_in(varied, Scenario(multiple, practice=True))
                other_people = people_in(varied, Scenario(other_multiple, practice=True))
            place = {"replication": number, **scenario._asdict(), "low_end": False}
            results, described = grid.run(people, other_people, derive(seed, "power", number, *scenario))
            tests += [place | row for row in results]
            samples += [place | row for row in described]
    return {"power_tests": pd.DataFrame(tests), "power_moments": pd.DataFrame(samples)}


def differences_in(flagged: pd.DataFrame, contrast: Contrast, design: Design, blocks: int) -> Differences:
    """The differences of simulated people, whose training was the design's at a length of `blocks`."""
    with located(f"power.{'learning' if contrast.task == 'rt' else 'instruction'}, with {blocks} blocks"):
        trials = tested_trials(flagged, contrast, _in_tested_block(flagged, contrast, design, blocks))
        return differences(trials, contrast)


def _in_tested_block(flagged: pd.DataFrame, contrast: Contrast, design: Design, blocks: int) -> np.ndarray:
    block = flagged["block"].to_numpy()
    if contrast.task == "generation":
        return block > blocks
    return np.isin(block, contrast.tested_blocks(blocks, random_blocks(design, blocks)))


@dataclass(frozen=True)
class _Grid:
    pipeline: Pipeline
    design: Design
    exclude: list[Rule]
    plan: Plan
    sizes: list[int]
    lengths: list[int]

    def run(self, people: Participants, other_people: Participants, seed: int) -> tuple[list[dict], list[dict]]:
        """A row for each test in each cell of the grid, and one with the moments of each length's largest sample."""
        plan = self.plan
        learning = plan.contrasts["learning"]
        other_scores: dict[tuple[int, int], np.ndarray] = {}
        if plan.comparison:
            group = str(plan.comparison.group)
            for blocks, sizes, flagged in self.studies(
                group, other_people, derive(seed, "comparison"), with_test=False
            ):
                scores = differences_in(flagged, learning, self.design, blocks).values
                other_scores |= {(blocks, size): scores for size in sizes}

        tests = []
        samples = []
        has_test = "instruction" in plan.contrasts
        for blocks, sizes, flagged in self.studies(str(plan.group), people, seed, has_test):
            found = {}
            for test, contrast in plan.contrasts.items():
                found[test] = differences_in(flagged, contrast, self.design, blocks)
            values = {test: found[test].values for test in found}
            if plan.orders > 1:
                values["order"] = (
                    flagged["order"].cat.codes.groupby(flagged["subject"], observed=True).first().to_numpy()
                )
            if plan.hmm:
                grammatical = grammatical_blocks(self.design, blocks)
                first_and_last = flagged[flagged["block"].isin([grammatical[0], grammatical[-1]])]
            for size in sizes:
                if plan.comparison:
                    values["group"] = other_scores[blocks, size]
                results = outcomes.tests_of_differences(values, size, plan)
                if plan.hmm:
                    results |= outcomes.knowledge(_first_people(first_and_last, size), self.pipeline, seed)
                for test, result in results.items():
                    tests.append({"blocks": blocks, "size": size, "test": test, **result._asdict()})
            if max(self.sizes) in sizes:
                work = effort(flagged, learning, _in_tested_block(flagged, learning, self.design, blocks))
                samples.append({"blocks": blocks, "test": "learning", **moments(found["learning"], work)})
        return tests, samples

    def studies(
        self, group: str, people: Participants, seed: int, with_test: bool
    ) -> Iterator[tuple[int, list[int], pd.DataFrame]]:
        """For each length, the sample sizes that can be taken from a table of flagged trials, and that table.

        A test of generation follows the last block, so `with_test` each length is simulated by itself.
        """
        design = None
        for blocks in sorted(self.lengths, reverse=True):
            if design is None or with_test or not self.begins_with(design, blocks):
                design = resized(self.design, group, max(self.sizes), blocks)
                trials = self.pipeline.run(["trials"], design=design, participants=people, seed=seed)["trials"]
            if blocks < design.blocks:
                is_left_out = trials["block"].between(blocks + 1, design.blocks if with_test else np.inf)
                trials = trials[~is_left_out].reset_index(drop=True)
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
        further = [rule for contrast in self.plan.contrasts.values() for rule in contrast.exclude or []]
        trimming = [rule for rule in [*self.exclude, *further] if isinstance(rule, Sd | Mad)]
        return any(rule.by is not None and "subject" not in rule.by for rule in trimming)

    def flagged(self, trials: pd.DataFrame, design: Design) -> pd.DataFrame:
        return self.pipeline.run(["flagged"], {"trials": trials}, design=design)["flagged"]


def _first_people(table: pd.DataFrame, people: int) -> pd.DataFrame:
    return table[table["subject"].cat.codes < people].reset_index(drop=True)
