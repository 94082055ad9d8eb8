"""What a power analysis will run, and how much work that is. The Snakefile loads this."""

from typing import NamedTuple

from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.ngrams.settings import NgramSettings
from seqknow.design.settings import Design
from seqknow.errors import InputError, located, suggestion
from seqknow.material import Material
from seqknow.study.config import Study
from seqknow.study.pipeline import pipeline_of
from seqknow.study.power.settings import Grid, PlannedTests
from seqknow.study.power.variants import grammatical_blocks, resized, scenarios
from seqknow.study.runner import Pipeline


def settled(plan: PlannedTests, material: Material, design: Design) -> PlannedTests:
    """`plan` with the defaults that follow from the design filled in."""
    group = plan.group or next(iter(design.groups))
    comparison = plan.comparison and plan.comparison.model_copy(update={"group": plan.comparison.group or group})
    for key, name in ("group", group), ("comparison.group", comparison.group if comparison else group):
        if name not in design.groups:
            raise InputError(f"power.{key}: the design has no group {name!r}. {suggestion(name, design.groups)}")
    usual = {"sequence": design.random_blocks, "tail": material.embedded, "triplet": material.asrt, "regularity": True}
    factor = plan.learning.factor or next(name for name, present in usual.items() if present)
    return PlannedTests(
        group=group,
        learning=plan.learning.model_copy(update={"factor": factor}),
        comparison=comparison,
        hmm=plan.hmm and design.groups[group].generation is not None,
        ngram=plan.ngram,
    )


def fitting(generation: GenerationSettings | None, starts: int | None) -> GenerationSettings:
    """The study's own way of fitting, for single blocks."""
    own = generation or GenerationSettings()
    return own.model_copy(update={"by": ["block"], "where": None, "starts": starts or own.starts})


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
    """The work of a settled plan, or an InputError if its grid is not possible."""
    lengths, count = grid.blocks or [design.blocks], len(scenarios(grid.effects))
    groups = [str(plan.group), *([str(plan.comparison.group)] if plan.comparison else [])]
    with located("power"):
        for blocks in lengths:
            if not grammatical_blocks(design, blocks):
                raise InputError(f"a training of {blocks} blocks would have no grammatical one.")
        for group in groups:
            resized(design, group, max(grid.sizes), max(lengths))
    block = [max(grid.sizes) * design.block_length(design.groups[group]) for group in groups]
    starts = plan.hmm * 2 * len(lengths) * sum(grid.sizes) * fitting(generation, grid.starts).starts
    return Work(max(block) * max(lengths), count * sum(block) * sum(lengths), count * starts)
