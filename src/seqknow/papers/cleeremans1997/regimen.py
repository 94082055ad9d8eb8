"""Whether the SRN's need to start small survives other settings, schedules and architectures.

Within a stage, the networks of a group share their material and their seeds, so that only the change differs.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import pandas as pd

from seqknow.analysis.networks.settings import NetworkAnalysis
from seqknow.design.settings import Design, Group
from seqknow.material import Material
from seqknow.papers.cleeremans1997.advantage import summarise
from seqknow.papers.cleeremans1997.schedule import loops
from seqknow.papers.cleeremans1997.scoring import Course, draw_course, final_scores
from seqknow.papers.cleeremans1997.settings import FLAT, GROUPS, INCREMENTAL, PAIR, RegimenCheck, Scoring
from seqknow.seeds import derive
from seqknow.tables import Tables

CELL = ["architecture", "group", "measure", "embedding_length"]


class Variant(NamedTuple):
    name: str
    architecture: str
    group: str
    loops: tuple[float, ...]  # by session
    changes: dict[str, Any]  # to the networks' settings
    shuffle: int = 0  # sessions whose blocks are shuffled


def sweep(
    material: Material,
    design: Design,
    networks: NetworkAnalysis,
    scoring: Scoring,
    changes: list[dict[str, Any]],
    network_count: int,
    table: str,
    seed: int,
) -> Tables:
    """The paper's four cells under each of `changes` to the settings, with `network_count` networks in each."""
    cells = []
    for group in GROUPS:
        course = draw_course(
            material, design, design.groups[group], network_count, scoring, derive(seed, "material", group)
        )
        for change, architecture in product(changes, PAIR):
            own = derive(seed, architecture, group)
            scores = final_scores(course, networks.settings, scoring, own, architecture=architecture, **change)
            cells.append(scores.assign(**change, architecture=architecture, group=group))
    return {table: summarise(pd.concat(cells), [*changes[0], *CELL])}


def try_variants(
    material: Material,
    design: Design,
    networks: NetworkAnalysis,
    scoring: Scoring,
    check: RegimenCheck,
    seed: int,
) -> Tables:
    @lru_cache(len(GROUPS))
    def course(group: str, schedule: tuple[float, ...], shuffle: int) -> Course:
        sessions = design.model_copy(update={"sessions": len(schedule)})
        own, stream = Group(size=1, schedule={"loop": list(schedule)}), derive(seed, "material", group)
        return draw_course(material, sessions, own, check.networks, scoring, stream, shuffle=shuffle)

    cells = []
    for name, architecture, group, schedule, changes, shuffle in variants(material, design, scoring, check):
        own, stream = course(group, schedule, shuffle), derive(seed, architecture, group)
        scores = final_scores(own, networks.settings, scoring, stream, architecture=architecture, **changes)
        cells.append(scores.assign(variant=name, architecture=architecture, group=group))
    return {"regimen_variants": summarise(pd.concat(cells), ["variant", *CELL])}


def variants(material: Material, design: Design, scoring: Scoring, check: RegimenCheck) -> Iterator[Variant]:
    usual = {group: tuple(loops(material, design, group)) for group in GROUPS}
    phase = max(1, design.blocks * design.trials // len(check.memory_spans))
    changed: list[tuple[str, tuple[str, ...], dict[str, Any]]] = [
        ("default", (*PAIR, "jordan", "buffer"), {}),
        ("teacher_forcing", ("jordan",), {"teacher_forcing": True}),
        ("memoryless", ("srn",), {"memory_spans": (1,)}),
        ("growing_memory", ("srn",), {"memory_spans": tuple(check.memory_spans), "memory_phase": phase}),
        ("input_only", ("aarn",), {"context_reconstruction": 0.0}),
        ("context_only", ("aarn",), {"input_reconstruction": 0.0}),
    ]
    for name, architectures, changes in changed:
        for architecture, group in product(architectures, GROUPS):
            yield Variant(name, architecture, group, usual[group], changes)

    early = max(0, design.sessions - scoring.final_sessions)
    rising, values = usual[INCREMENTAL], check.printed_loops
    printed = tuple(loop for loop in values for _ in range(check.printed_every))
    fitted = tuple(values[session * len(values) // design.sessions] for session in range(design.sessions))
    rescheduled = [
        ("shuffled", INCREMENTAL, rising, early),
        ("reversed", INCREMENTAL, rising[:early][::-1] + rising[early:], 0),
        ("printed_values", INCREMENTAL, fitted, 0),
        ("printed_cut", INCREMENTAL, printed[: design.sessions], 0),
        ("printed_whole", FLAT, (material.loop,) * len(printed), 0),
        ("printed_whole", INCREMENTAL, printed, 0),
    ]
    for (name, group, schedule, shuffle), architecture in product(rescheduled, PAIR):
        yield Variant(name, architecture, group, schedule, {}, shuffle)
