"""The participants and the designs that a grid asks for, as variants of a study's own."""

import math
from typing import NamedTuple

from seqknow.design.settings import Design
from seqknow.participants.settings import Participants, without_learning
from seqknow.settings import validated


class Scenario(NamedTuple):
    effect: float  # as the grid gives it; 0 turns learning off
    practice: bool


def scenarios(effects: list[float]) -> list[Scenario]:
    return [Scenario(0.0, False), Scenario(0.0, True), *(Scenario(float(effect), True) for effect in effects)]


def people_in(participants: Participants, scenario: Scenario) -> Participants:
    """The participants with their learning rate multiplied by the scenario's effect, and no planted slow block."""
    effect = scenario.effect
    if not effect:
        return without_learning(participants, scenario.practice)
    network = participants.network
    changes = {
        "rate": min(effect * participants.rate, 1),
        "network": network.model_copy(update={"rate": effect * network.rate, "fast_rate": effect * network.fast_rate}),
        "slow_blocks": [],
    }
    return participants.model_copy(update=changes)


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
