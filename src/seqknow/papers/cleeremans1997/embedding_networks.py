"""Networks in the study of symmetrical and asymmetrical embeddings that the paper builds on."""

from itertools import product

import pandas as pd

from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.networks.settings import NetworkSettings
from seqknow.papers.cleeremans1997.advantage import summarise
from seqknow.papers.cleeremans1997.courses import STEADY, draw_course, favouring
from seqknow.papers.cleeremans1997.scoring import final_scores
from seqknow.papers.cleeremans1997.settings import PAIR, embedding_kinds
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.tables import Tables

CELL = ["architecture", "embedding", "measure", "embedding_length"]


def network_sets(
    material: Material,
    design: Design,
    network: NetworkSettings,
    probe_trials: int,
    final_sessions: int,
    sets: int,
    network_count: int,
    favour: float,
    seed: int,
) -> Tables:
    """`embedding_sets` has each independent set of networks as a replication, and `embedding_scores` pools them."""
    cells = []
    sets_of_each_kind = list(product(range(1, sets + 1), embedding_kinds(favour).items()))
    for number, (embedding, odds) in counted(sets_of_each_kind):
        set_seed = derive(seed, number, embedding)
        course = draw_course(favouring(material, odds), design, STEADY, network_count, probe_trials, set_seed)
        for architecture in PAIR:
            cell_seed = derive(set_seed, architecture)
            scores = final_scores(course, network, final_sessions, cell_seed, architecture=architecture)
            cells.append(scores.assign(replication=number, architecture=architecture, embedding=embedding))
    every_network = pd.concat(cells)
    return {
        "embedding_sets": summarise(every_network, ["replication", *CELL]),
        "embedding_scores": summarise(every_network, CELL),
    }


def degrees_of_asymmetry(
    material: Material,
    design: Design,
    network: NetworkSettings,
    probe_trials: int,
    final_sessions: int,
    network_count: int,
    favour: float,
    other_favours: list[float],
    other_momentum: float,
    seed: int,
) -> Tables:
    """Other degrees of asymmetry, since the study's own is not given, with momentum and without any memory too."""
    models: dict[str, dict[str, object]] = {
        "srn": {"architecture": "srn"},
        "aarn": {"architecture": "aarn"},
        "srn_momentum": {"architecture": "srn", "momentum": other_momentum},
        "memoryless": {"architecture": "srn", "memory_spans": (1,)},
    }
    cells = []
    for odds in counted(sorted({*embedding_kinds(favour).values(), *other_favours})):
        course = draw_course(favouring(material, odds), design, STEADY, network_count, probe_trials, seed)
        for model, changes in counted(models.items()):
            scores = final_scores(course, network, final_sessions, derive(seed, model), **changes)
            cells.append(scores.assign(model=model, favour=float(odds)))
    return {"embedding_degrees": summarise(pd.concat(cells), ["model", "favour", "measure", "embedding_length"])}
