"""What the rules of a power analysis hand to its jobs, and how much work those are. The Snakefile loads this."""

from typing import Any, NamedTuple

from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.ngrams.settings import NgramSettings
from seqknow.design.settings import Design
from seqknow.study.config import Study
from seqknow.study.pipeline import pipeline_of
from seqknow.study.power.plan import Plan
from seqknow.study.power.planning import grid_of, plan_of, power_of
from seqknow.study.power.settings import Grid
from seqknow.study.power.variants import scenarios
from seqknow.study.runner import Pipeline


def power_pipeline(study: Study, plan: Plan, starts: int | None) -> Pipeline:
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


def work(plan: Plan, grid: Grid, design: Design, generation: GenerationSettings | None) -> Work:
    lengths = grid.blocks or [design.blocks]
    scenario_count = len(scenarios(grid.effects_ms or grid.effects))
    # The trials of one block, in each group at its largest.
    block_sizes = [max(grid.sizes) * design.block_length(design.groups[str(group)]) for group in plan.groups]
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


def planned_size(study: Study, plan: Plan) -> int | None:
    """That of the planned group, if the study has a design with that group."""
    group = study.design.groups.get(str(plan.group)) if study.design else None
    return group.size if group else None


def page_settings(study: Study, grid_name: str) -> dict[str, Any]:
    """What the page of the `grid`, or of the `full` one, may say about the config."""
    grid = grid_of(study, grid_name)
    assert grid is not None, "a grid that is left out has no page"
    plan = plan_of(study, grid)
    return {
        **study.model_dump(mode="json", include={"title", "design", "labels", "simulated"}),
        **power_of(study).model_dump(mode="json", include={"alpha", "target", "reliability", "other_measure", "hmm"}),
        "plan": plan.model_dump(mode="json"),
        "effects_ms": grid.effects_ms,
        "planned_size": planned_size(study, plan),
        "starts": fitting(study.generation, grid.starts).starts,
        "full": grid_name == "full",
    }
