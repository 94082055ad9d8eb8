"""Whether the SRN's need to start small survives other settings, schedules and architectures.

Within a stage, the networks of a group share their material and their seeds, so that only the change differs.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import pandas as pd

from seqknow.design.settings import Design, Group
from seqknow.material import Material
from seqknow.networks.settings import NetworkSettings
from seqknow.papers.cleeremans1997.advantage import summarise
from seqknow.papers.cleeremans1997.courses import Course, draw_course
from seqknow.papers.cleeremans1997.schedule import loops
from seqknow.papers.cleeremans1997.scoring import final_scores
from seqknow.papers.cleeremans1997.settings import FLAT, GROUPS, INCREMENTAL, PAIR
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.tables import Tables

CELL = ["architecture", "group", "measure", "embedding_length"]


class Variant(NamedTuple):
    name: str
    architecture: str
    group: str
    loops: tuple[float, ...]  # by session
    changes: dict[str, Any]  # to the networks' settings
    shuffled_sessions: int = 0  # the blocks of so many first sessions are mixed


def try_grid(
    material: Material,
    design: Design,
    network: NetworkSettings,
    probe_trials: int,
    final_sessions: int,
    combinations: list[dict[str, Any]],
    network_count: int,
    seed: int,
) -> Tables:
    """`regimen_grid`: one batch of the grid's combinations of settings."""
    table = sweep(material, design, network, probe_trials, final_sessions, combinations, network_count, seed)
    return {"regimen_grid": table}


def try_hidden_units(
    material: Material,
    design: Design,
    network: NetworkSettings,
    probe_trials: int,
    final_sessions: int,
    hidden: list[int],
    network_count: int,
    seed: int,
) -> Tables:
    """`regimen_hidden`: each size of the hidden layer."""
    changes = [{"hidden": units} for units in sorted(set(hidden))]
    table = sweep(material, design, network, probe_trials, final_sessions, changes, network_count, seed)
    return {"regimen_hidden": table}


def sweep(
    material: Material,
    design: Design,
    network: NetworkSettings,
    probe_trials: int,
    final_sessions: int,
    changes: list[dict[str, Any]],
    network_count: int,
    seed: int,
) -> pd.DataFrame:
    """The paper's four cells under each of `changes` to the settings, with `network_count` networks in each."""
    cells = []
    for group in counted(GROUPS):
        material_seed = derive(seed, "material", group)
        course = draw_course(material, design, design.groups[group], network_count, probe_trials, material_seed)
        for change, architecture in counted(list(product(changes, PAIR))):
            cell_seed = derive(seed, architecture, group)
            scores = final_scores(course, network, final_sessions, cell_seed, architecture=architecture, **change)
            cells.append(scores.assign(**change, architecture=architecture, group=group))
    changed_settings = list(changes[0])
    return summarise(pd.concat(cells), [*changed_settings, *CELL])


def try_variants(
    material: Material,
    design: Design,
    network: NetworkSettings,
    probe_trials: int,
    final_sessions: int,
    network_count: int,
    memory_spans: list[int],
    printed_loops: list[float],
    printed_every: int,
    seed: int,
) -> Tables:
    """`regimen_variants`: other networks on the usual material, and the usual networks on other schedules."""

    @lru_cache(len(GROUPS))  # successive variants mostly share their material
    def course_for(group: str, schedule: tuple[float, ...], shuffled_sessions: int) -> Course:
        return draw_course(
            material,
            design.model_copy(update={"sessions": len(schedule)}),
            Group(size=1, schedule={"loop": list(schedule)}),
            network_count,
            probe_trials,
            derive(seed, "material", group),
            shuffled_sessions=shuffled_sessions,
        )

    variants = [
        *other_networks(material, design, memory_spans),
        *other_schedules(material, design, final_sessions, printed_loops, printed_every),
    ]
    cells = []
    for name, architecture, group, schedule, changes, shuffled_sessions in counted(variants):
        course = course_for(group, schedule, shuffled_sessions)
        cell_seed = derive(seed, architecture, group)
        scores = final_scores(course, network, final_sessions, cell_seed, architecture=architecture, **changes)
        cells.append(scores.assign(variant=name, architecture=architecture, group=group))
    return {"regimen_variants": summarise(pd.concat(cells), ["variant", *CELL])}


def other_networks(material: Material, design: Design, memory_spans: list[int]) -> Iterator[Variant]:
    trials_per_phase = max(1, design.blocks * design.trials // len(memory_spans))
    networks: list[tuple[str, list[str], dict[str, Any]]] = [
        ("default", [*PAIR, "jordan", "buffer"], {}),
        ("teacher_forcing", ["jordan"], {"teacher_forcing": True}),
        ("memoryless", ["srn"], {"memory_spans": (1,)}),
        ("growing_memory", ["srn"], {"memory_spans": tuple(memory_spans), "memory_phase": trials_per_phase}),
        ("input_only", ["aarn"], {"context_reconstruction": 0.0}),
        ("context_only", ["aarn"], {"input_reconstruction": 0.0}),
    ]
    for name, architectures, changes in networks:
        for architecture, group in product(architectures, GROUPS):
            yield Variant(name, architecture, group, tuple(loops(material, design, group)), changes)


def other_schedules(
    material: Material, design: Design, final_sessions: int, printed_loops: list[float], printed_every: int
) -> Iterator[Variant]:
    """Other orders leave the final sessions as they are, since the networks are scored on those."""
    rising = loops(material, design, INCREMENTAL)
    early_sessions = max(0, design.sessions - final_sessions)
    falling = [*reversed(rising[:early_sessions]), *rising[early_sessions:]]

    printed_steps = [session * len(printed_loops) // design.sessions for session in range(design.sessions)]
    spread_evenly = [printed_loops[step] for step in printed_steps]
    as_printed = []
    for loop in printed_loops:
        as_printed += [loop] * printed_every

    schedules = [
        ("shuffled", INCREMENTAL, rising, early_sessions),
        ("reversed", INCREMENTAL, falling, 0),
        ("printed_values", INCREMENTAL, spread_evenly, 0),
        ("printed_cut", INCREMENTAL, as_printed[: design.sessions], 0),
        ("printed_whole", FLAT, [material.loop] * len(as_printed), 0),
        ("printed_whole", INCREMENTAL, as_printed, 0),
    ]
    for name, group, schedule, shuffled_sessions in schedules:
        for architecture in PAIR:
            yield Variant(name, architecture, group, tuple(schedule), {}, shuffled_sessions)
