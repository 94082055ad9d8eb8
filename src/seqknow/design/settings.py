"""A config's description of an experiment: its groups, phases, blocks and generation runs."""

import json
from functools import lru_cache
from typing import Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from seqknow.errors import InputError
from seqknow.material import Material
from seqknow.material_arcs import successors
from seqknow.settings import Settings, validated

MAX_TRIALS = 20_000_000


class GenerationRuns(Settings):
    """Runs of generation trials within each block. A run of RT trials comes before, between and after them."""

    runs: PositiveInt
    trials: PositiveInt  # in a block
    length: tuple[PositiveInt, PositiveInt]  # least and most
    rt_length: tuple[PositiveInt, PositiveInt]


class GenerationTest(Settings):
    """Free generation after the training: one block under each instruction."""

    trials: PositiveInt  # under each instruction
    # Each instruction's name, and whether it asks people to follow the sequence or to avoid it.
    instructions: dict[str, Literal["follow", "avoid"]] = Field(
        {"inclusion": "follow", "exclusion": "avoid"}, min_length=1, max_length=20
    )
    order: Literal["counterbalanced", "fixed"] = "counterbalanced"

    @property
    def orders(self) -> list[list[str]]:
        """The orders in which people get the instructions: the rows of a cyclic Latin square, or only the first."""
        names = list(self.instructions)
        if self.order == "fixed":
            return [names]
        return [names[first:] + names[:first] for first in range(len(names))]


class Group(Settings):
    size: PositiveInt
    generation: GenerationRuns | None = None
    schedule: dict[Literal["loop", "noise"], list[float]] = {}  # a setting of the material, session by session

    def material(self, material: Material, session: int) -> Material:
        """The material of one session, counted from 0."""
        changes: dict[str, float] = {key: values[session] for key, values in self.schedule.items()}
        if not changes:
            return material
        return _checked(material.model_copy(update=changes).model_dump_json())


@lru_cache
def _checked(material: str) -> Material:
    return validated(Material, json.loads(material))


class Design(Settings):
    sessions: PositiveInt = 1
    blocks_per_session: PositiveInt
    trials: PositiveInt  # RT trials in a block
    random_blocks: list[PositiveInt] = []  # blocks are numbered through the whole experiment
    start: Literal["first", "random"] = "random"  # the node at which a block begins
    exact_share: bool = False  # each block has the same number of regular trials, and not only on average
    practice: NonNegativeInt = 0  # trials in random order before the training. They are block 0
    test: GenerationTest | None = None  # its blocks are numbered on from the training's
    keys: list[str] | None = None  # 1, 2, ... by default
    key_mapping: Literal["fixed", "rotated", "random"] = "rotated"  # which key each symbol has, over participants
    relabel: bool = False  # each person is shown the sequence with its symbols exchanged at random
    groups: dict[str, Group] = Field(min_length=1)

    @property
    def blocks(self) -> int:
        """Those of the training."""
        return self.sessions * self.blocks_per_session

    def session_of(self, block: Any) -> Any:
        """The session of a block, or of each in an array. Both are counted from 1 through the whole experiment."""
        return (block - 1) // self.blocks_per_session + 1

    def block_length(self, group: Group) -> int:
        return self.trials + (group.generation.trials if group.generation else 0)

    def person_length(self, group: Group) -> int:
        """The trials of one of the group's members, in all phases."""
        test_trials = self.test.trials * len(self.test.instructions) if self.test else 0
        return self.practice + self.blocks * self.block_length(group) + test_trials

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if max(self.random_blocks, default=0) > self.blocks:
            raise ValueError(f"random_blocks has block {max(self.random_blocks)}, but there are {self.blocks} blocks")
        total = sum(group.size * self.person_length(group) for group in self.groups.values())
        if total > MAX_TRIALS:
            raise ValueError(f"this design has {total:,} trials, and the limit is {MAX_TRIALS:,}")
        for name, group in self.groups.items():
            for key, values in group.schedule.items():
                if len(values) != self.sessions:
                    raise ValueError(f"groups.{name}.schedule.{key} needs {self.sessions} values, one a session")
            runs = group.generation
            if runs:
                _check_total(f"groups.{name}.generation.length", runs.runs, runs.length, runs.trials)
                _check_total(f"groups.{name}.generation.rt_length", runs.runs + 1, runs.rt_length, self.trials)
        return self


def check_exact_share(materials: list[Material]) -> None:
    """Refuse a design's materials unless some have noise, and a symbol is due on every trial of those."""
    if not any(material.noise for material in materials):
        raise InputError("design.exact_share needs a cycle, or a first_order or second_order rule, with `noise`.")
    for material in materials:
        if not (material.second_order and material.noise):
            continue
        pairs = {arc.source for arc in material.to_arcs()}
        if len(pairs) > len(successors(material.second_order, 2)):
            raise InputError(
                "design.exact_share: deviants lead to pairs of symbols after which the second_order rule calls for "
                "nothing, so some trials are neither regular nor irregular. Use a rule that has every pair which "
                "`avoid` allows, or a cycle."
            )


def _check_total(key: str, runs: int, length: tuple[int, int], total: int) -> None:
    least, most = length
    if not runs * least <= total <= runs * most:
        raise ValueError(f"{key}: {runs} runs of {least} to {most} trials cannot total {total}")
