"""A study's default grid, run in one process as the workflow's rules would."""

from seqknow.settings import validated
from seqknow.study.config import Study
from seqknow.study.power.planning import grid_of, plan_of
from seqknow.study.power.replicate import replicate
from seqknow.study.power.replicate_pilot import replicate_pilot
from seqknow.study.power.summary import summarise
from seqknow.study.power.tuning import tune
from seqknow.study.power.work import planned_size, power_pipeline

SEED = 7


def study_of(values):
    return validated(Study, values)


def pilot_tables(study, flagged):
    grid = grid_of(study, "grid")
    effects = grid.effects_ms or grid.effects
    plan = plan_of(study, grid)
    tables = replicate_pilot(
        flagged, study.design, plan, grid.sizes, grid.blocks, effects, bool(grid.effects_ms), grid.replications, SEED
    )
    return tables | summary_of(study, tables)


def learner_tables(study, numbers=None):
    """Without the summary. `numbers` are the replications to run."""
    grid = grid_of(study, "grid")
    plan = plan_of(study, grid)
    pipeline = power_pipeline(study, plan, starts=3)
    sections = pipeline, study.design, study.participants
    rates = tune(*sections, plan, grid.effects_ms or grid.effects, bool(grid.effects_ms), SEED)
    lengths = grid.blocks or [study.design.blocks]
    numbers = numbers or range(1, grid.replications + 1)
    return rates | replicate(rates["power_rates"], *sections, study.exclude, plan, grid.sizes, lengths, numbers, SEED)


def summary_of(study, tables):
    power = study.power
    asked_for = power.alpha, power.target, power.reliability, power.other_measure
    size = planned_size(study, plan_of(study, grid_of(study, "grid")))
    return summarise(tables["power_tests"], tables["power_moments"], *asked_for, size, SEED, tables.get("power_pilot"))
