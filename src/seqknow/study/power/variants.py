"""The designs and participants that a grid asks for, as variants of a study's own. The Snakefile loads this."""

import math
from typing import NamedTuple

from seqknow.design.settings import Design
from seqknow.errors import InputError, located, suggestion
from seqknow.material import Material
from seqknow.participants.settings import Participants
from seqknow.settings import validated
from seqknow.study.power.settings import Grid, Learning, Plan
from seqknow.study.settings import GenerationSettings


class Scenario(NamedTuple):
    effect: float  # a multiple of the learning rate; 0 turns learning off
    practice: bool


def scenarios(effects: list[float]) -> list[Scenario]:
    return [Scenario(0.0, False), Scenario(0.0, True), *(Scenario(float(effect), True) for effect in effects)]


def people_in(participants: Participants, scenario: Scenario, rate: float = 1) -> Participants:
    """The participants of a scenario, with their learning rate multiplied by `rate` too, and no planted slow block."""
    effect, network = scenario.effect * rate, participants.network
    rates = {"rate": effect * network.rate, "fast_rate": effect * network.fast_rate}
    changes: dict[str, object] = {
        "learner": participants.learner if effect else "none",
        "rate": min(effect * participants.rate, 1),
        "network": network.model_copy(update=rates),
        "practice_ms": participants.practice_ms * scenario.practice,
        "slow_blocks": [],
    }
    return participants.model_copy(update=changes)


def resized(design: Design, group: str, size: int, blocks: int) -> Design:
    """One group of a design, in enough whole sessions for `blocks`.

    Random blocks keep their distance from the end, so that a test at the end of training stays there. A schedule
    starts as it did, and its last value goes on.
    """
    sessions = 1 if design.sessions == 1 else math.ceil(blocks / design.blocks_per_session)
    own = design.groups[group]
    schedule = {key: (values + values[-1:] * sessions)[:sessions] for key, values in own.schedule.items()}
    changes = {
        "sessions": sessions,
        "blocks_per_session": blocks if design.sessions == 1 else design.blocks_per_session,
        "random_blocks": random_blocks(design, blocks),
        "groups": {group: own.model_dump() | {"size": size, "schedule": schedule}},
    }
    return validated(Design, design.model_dump() | changes)


def random_blocks(design: Design, blocks: int) -> list[int]:
    return sorted({moved for block in design.random_blocks if (moved := block + blocks - design.blocks) > 0})


def grammatical_blocks(design: Design, blocks: int) -> list[int]:
    return sorted(set(range(1, blocks + 1)).difference(random_blocks(design, blocks)))


def settled(plan: Plan, material: Material, design: Design) -> Plan:
    """`plan` with the defaults that follow from the design filled in."""
    group = plan.group or next(iter(design.groups))
    comparison = plan.comparison and plan.comparison.model_copy(update={"group": plan.comparison.group or group})
    for key, name in ("group", group), ("comparison.group", comparison.group if comparison else group):
        if name not in design.groups:
            raise InputError(f"power.{key}: the design has no group {name!r}. {suggestion(name, design.groups)}")
    usual = {"sequence": design.random_blocks, "tail": material.embedded, "triplet": material.asrt, "regularity": True}
    factor = plan.learning.factor or next(name for name, present in usual.items() if present)
    return Plan(
        group=group,
        learning=plan.learning.model_copy(update={"factor": factor}),
        comparison=comparison,
        hmm=plan.hmm and design.groups[group].generation is not None,
        ngram=plan.ngram,
    )


def tested_blocks(learning: Learning, design: Design, blocks: int) -> list[int]:
    """The blocks that the RT tests draw on, before `where`."""
    tested = range(max(blocks - (learning.last_blocks or blocks), 0) + 1, blocks + 1)
    if learning.factor != "sequence" or learning.where:
        return list(tested)
    near = {block + step for block in random_blocks(design, blocks) for step in (-1, 0, 1)}
    return [block for block in tested if block in near]


def fitting(generation: GenerationSettings | None, starts: int | None) -> GenerationSettings:
    """The study's own way of fitting, for single blocks."""
    own = generation or GenerationSettings()
    return own.model_copy(update={"by": ["block"], "where": None, "starts": starts or own.starts})


class Work(NamedTuple):
    """What one replication takes, from which a job's memory and time are estimated."""

    largest: int  # trials in memory at once
    trials: int  # simulated or analysed
    starts: int  # of HMM fits, each counted once for every person whose runs it fits


def work(plan: Plan, grid: Grid, design: Design, generation: GenerationSettings | None) -> Work:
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
