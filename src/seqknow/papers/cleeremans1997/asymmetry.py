"""The study of symmetrical and asymmetrical embeddings that the paper builds on, with its own grammar and design."""

from itertools import product

import pandas as pd

from seqknow.analysis.networks.settings import NetworkAnalysis
from seqknow.design.settings import Design, Group
from seqknow.material import Material
from seqknow.papers.cleeremans1997.advantage import summarise
from seqknow.papers.cleeremans1997.scoring import draw_course, favouring, final_scores
from seqknow.papers.cleeremans1997.settings import PAIR, EmbeddingCheck, Scoring
from seqknow.seeds import derive
from seqknow.tables import Tables

STEADY = Group(size=1)  # no schedule: the material's own loop probability throughout
CELL = ["architecture", "embedding", "measure", "embedding_length"]


def network_sets(
    material: Material,
    design: Design,
    networks: NetworkAnalysis,
    scoring: Scoring,
    check: EmbeddingCheck,
    seed: int,
) -> Tables:
    """`embedding_sets` has each independent set of networks as a replication, and `embedding_scores` pools them."""
    cells = []
    for number, (name, favour) in product(range(1, check.sets + 1), check.favours.items()):
        own = derive(seed, number, name)
        course = draw_course(favouring(material, favour), design, STEADY, check.networks, scoring, own)
        for architecture in PAIR:
            stream = derive(own, architecture)
            scores = final_scores(course, networks.settings, scoring, stream, architecture=architecture)
            cells.append(scores.assign(replication=number, architecture=architecture, embedding=name))
    every = pd.concat(cells)
    return {"embedding_sets": summarise(every, ["replication", *CELL]), "embedding_scores": summarise(every, CELL)}


def degrees(
    material: Material,
    design: Design,
    networks: NetworkAnalysis,
    scoring: Scoring,
    check: EmbeddingCheck,
    seed: int,
) -> Tables:
    """Other degrees of asymmetry, since the study's own is not given, with momentum and without any memory too."""
    models: dict[str, dict[str, object]] = {
        "srn": {"architecture": "srn"},
        "aarn": {"architecture": "aarn"},
        "srn_momentum": {"architecture": "srn", "momentum": check.other_momentum},
        "memoryless": {"architecture": "srn", "memory_spans": (1,)},
    }
    cells = []
    for favour in sorted({*check.favours.values(), *check.other_favours}):
        course = draw_course(favouring(material, favour), design, STEADY, check.other_networks, scoring, seed)
        for model, changes in models.items():
            scores = final_scores(course, networks.settings, scoring, derive(seed, model), **changes)
            cells.append(scores.assign(model=model, favour=float(favour)))
    return {"embedding_degrees": summarise(pd.concat(cells), ["model", "favour", "measure", "embedding_length"])}
