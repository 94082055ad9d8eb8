"""What a power analysis will run, and how much work that is. The Snakefile loads this."""

from typing import NamedTuple

from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.ngrams.settings import NgramSettings
from seqknow.design.settings import Design
from seqknow.study.config import Study
from seqknow.study.pipeline import pipeline_of
from seqknow.study.power.settings import Grid, PlannedTests
from seqknow.study.power.variants import scenarios, simulated_groups
from seqknow.study.runner import Pipeline


def power_pipeline(study: Study, plan: PlannedTests, starts: int | None) -> Pipeline:
    """The study's stages as far as the planned tests need them, always on simulated participants."""
    changes = {
        "data": None,
        "generation": fitting(study.generation, starts),
        "ngrams": NgramSettings(lengths=[plan.ngram]),
        "comparison": None,
        "require_all": True,
    }
    return pipeline_of(study.model_copy(update=changes), ["distances", "correlations"] if plan.hmm else ["flagged"])


class Work(NamedTuple):
    """What one replication takes, from which a job's memory and time are estimated."""

    largest: int  # trials in memory at once
    trials: int  # simulated or analysed
    starts: int  # of HMM fits, each counted once for every person whose runs it fits


def work(plan: PlannedTests, grid: Grid, design: Design, generation: GenerationSettings | None) -> Work:
    lengths = grid.blocks or [design.blocks]
    scenario_count = len(scenarios(grid.effects))
    # The trials of one block, in each group at its largest.
    block_sizes = [max(grid.sizes) * design.block_length(design.groups[group]) for group in simulated_groups(plan)]
    starts = 0
    if plan.hmm:  # the first and the last block are fitted
        starts = 2 * len(lengths) * sum(grid.sizes) * fitting(generation, grid.starts).starts
    return Work(
        largest=max(block_sizes) * max(lengths),
        trials=scenario_count * sum(block_sizes) * sum(lengths),
        starts=scenario_count * starts,
    )


def fitting(generation: GenerationSettings | None, starts: int | None) -> GenerationSettings:
    """The study's own way of fitting, for single blocks."""
    generation = generation or GenerationSettings()
    return generation.model_copy(update={"by": ["block"], "where": None, "starts": starts or generation.starts})
