"""The designs and participants that a grid asks for, as variants of a study's own."""

import math
from typing import NamedTuple

from seqknow.design.settings import Design
from seqknow.settings import validated
from seqknow.study.power.settings import Learning


class Scenario(NamedTuple):
    effect: float  # a multiple of the learning rate; 0 turns learning off
    practice: bool


def scenarios(effects: list[float]) -> list[Scenario]:
    return [Scenario(0.0, False), Scenario(0.0, True), *(Scenario(float(effect), True) for effect in effects)]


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


def tested_blocks(learning: Learning, design: Design, blocks: int) -> list[int]:
    """The blocks that the RT tests draw on, before `where`."""
    tested = range(max(blocks - (learning.last_blocks or blocks), 0) + 1, blocks + 1)
    if learning.factor != "sequence" or learning.where:
        return list(tested)
    near = {block + step for block in random_blocks(design, blocks) for step in (-1, 0, 1)}
    return [block for block in tested if block in near]
