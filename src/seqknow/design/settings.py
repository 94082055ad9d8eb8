"""A config's description of an experiment: its groups, blocks and generation runs."""

import json
from functools import lru_cache
from typing import Any, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from seqknow.material import Material
from seqknow.settings import Settings, validated

MAX_TRIALS = 20_000_000


class GenerationRuns(Settings):
    """Runs of generation trials within each block. A run of RT trials comes before, between and after them."""

    runs: PositiveInt
    trials: PositiveInt  # in a block
    length: tuple[PositiveInt, PositiveInt]  # least and most
    rt_length: tuple[PositiveInt, PositiveInt]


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
    keys: list[str] | None = None  # rotated over participants in a Latin square; 1, 2, ... by default
    groups: dict[str, Group] = Field(min_length=1)

    @property
    def blocks(self) -> int:
        return self.sessions * self.blocks_per_session

    def session_of(self, block: Any) -> Any:
        """The session of a block, or of each in an array. Both are counted from 1 through the whole experiment."""
        return (block - 1) // self.blocks_per_session + 1

    def block_length(self, group: Group) -> int:
        return self.trials + (group.generation.trials if group.generation else 0)

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if max(self.random_blocks, default=0) > self.blocks:
            raise ValueError(f"random_blocks has block {max(self.random_blocks)}, but there are {self.blocks} blocks")
        total = self.blocks * sum(group.size * self.block_length(group) for group in self.groups.values())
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


def _check_total(key: str, runs: int, length: tuple[int, int], total: int) -> None:
    least, most = length
    if not runs * least <= total <= runs * most:
        raise ValueError(f"{key}: {runs} runs of {least} to {most} trials cannot total {total}")
