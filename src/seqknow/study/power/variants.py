"""The designs that a grid asks for, as variants of a study's own."""

import math
from typing import NamedTuple

from seqknow.design.settings import Design
from seqknow.errors import InputError, located, suggestion
from seqknow.material import Material
from seqknow.settings import validated
from seqknow.study.power.settings import Learning, PlannedTests, PowerSettings


class Scenario(NamedTuple):
    effect: float  # a multiple of the learning rate; 0 turns learning off
    practice: bool


def scenarios(effects: list[float]) -> list[Scenario]:
    return [Scenario(0.0, False), Scenario(0.0, True), *(Scenario(float(effect), True) for effect in effects)]


def settled(plan: PlannedTests, material: Material, design: Design) -> PlannedTests:
    """`plan` with the defaults that follow from the design filled in."""
    group = plan.group or next(iter(design.groups))
    _check_group("power.group", group, design)
    comparison = plan.comparison
    if comparison:
        comparison = comparison.model_copy(update={"group": comparison.group or group})
        _check_group("power.comparison.group", comparison.group, design)
    return PlannedTests(
        group=group,
        learning=plan.learning.model_copy(update={"factor": plan.learning.factor or _usual_factor(material, design)}),
        comparison=comparison,
        hmm=plan.hmm and design.groups[group].generation is not None,
        ngram=plan.ngram,
    )


def _check_group(key: str, group: str | None, design: Design) -> None:
    if group not in design.groups:
        raise InputError(f"{key}: the design has no group {group!r}. {suggestion(group, design.groups)}")


def _usual_factor(material: Material, design: Design) -> str:
    if design.random_blocks:
        return "sequence"
    if material.embedded:
        return "tail"
    return "triplet" if material.asrt else "regularity"


def simulated_groups(plan: PlannedTests) -> list[str]:
    """The groups of the design that a settled plan draws on."""
    return [str(plan.group), str(plan.comparison.group)] if plan.comparison else [str(plan.group)]


def check_power(power: PowerSettings, material: Material, design: Design) -> None:
    """Refuse a grid whose shortest study has no grammatical block, or whose largest is past the limit."""
    plan = settled(power, material, design)
    for name, grid in ("grid", power.grid), ("full", power.full):
        if grid is None:
            continue
        lengths = grid.blocks or [design.blocks]
        with located(f"power.{name}"):
            for group in simulated_groups(plan):
                resized(design, group, max(grid.sizes), max(lengths))
            if not grammatical_blocks(design, min(lengths)):
                raise InputError(f"a training of {min(lengths)} blocks would have no grammatical one.")


def resized(design: Design, group: str, size: int, blocks: int) -> Design:
    """One group of a design, in enough whole sessions for `blocks`.

    Random blocks keep their distance from the end, so that a test at the end of training stays there. A schedule
    starts as it did, and its last value goes on.
    """
    sessions = 1 if design.sessions == 1 else math.ceil(blocks / design.blocks_per_session)
    members = design.groups[group]
    schedule = {}
    for key, values in members.schedule.items():
        schedule[key] = [values[min(session, len(values) - 1)] for session in range(sessions)]
    changes = {
        "sessions": sessions,
        "blocks_per_session": blocks if design.sessions == 1 else design.blocks_per_session,
        "random_blocks": random_blocks(design, blocks),
        "groups": {group: members.model_dump() | {"size": size, "schedule": schedule}},
    }
    return validated(Design, design.model_dump() | changes)


def random_blocks(design: Design, blocks: int) -> list[int]:
    moved = {block + blocks - design.blocks for block in design.random_blocks}
    return sorted(block for block in moved if block > 0)


def grammatical_blocks(design: Design, blocks: int) -> list[int]:
    return sorted(set(range(1, blocks + 1)).difference(random_blocks(design, blocks)))


def tested_blocks(learning: Learning, design: Design, blocks: int) -> list[int]:
    """The blocks that the RT tests draw on, before `where`."""
    tested = range(max(blocks - (learning.last_blocks or blocks), 0) + 1, blocks + 1)
    if learning.factor != "sequence" or learning.where:
        return list(tested)
    near = {block + step for block in random_blocks(design, blocks) for step in (-1, 0, 1)}
    return [block for block in tested if block in near]
