"""The stage that fits an HMM to verbal reports.

The reports are simulated, and assume the counts in `Interview`. A legal one is a stretch of a walk through the
grammar. An illegal one is a stretch of random order that the grammar cannot produce. Neither comes from a participant.
"""

import numpy as np
import pandas as pd

from seqknow.analysis.generation.data_sets import guessing_grammar
from seqknow.analysis.generation.models import fit_runs
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError
from seqknow.grammar import Grammar
from seqknow.hmm.distance import distance
from seqknow.hmm.runs import read_runs
from seqknow.material import Material
from seqknow.papers.visser2007.settings import Interview
from seqknow.seeds import derive
from seqknow.symbols import ngram_name
from seqknow.tables import Tables

ATTEMPTS = 1000


def fit_interview(material: Material, generation: GenerationSettings, interview: Interview, seed: int) -> Tables:
    grammar = grammar_of(material)
    reports = simulate_reports(grammar, guessing_grammar(material, generation), interview, derive(seed, "reports"))
    fit = fit_runs(read_runs(reports, grammar.symbols), grammar, generation, derive(seed, "starts", "interview"))
    table = pd.DataFrame(
        {
            "report": [ngram_name(tuple(report)) for report in reports],
            "length": [len(report) for report in reports],
            "legal": [grammar.probability(report, anywhere=True) > 0 for report in reports],
        }
    )
    summary = {
        "reports": len(table),
        "legal": table["legal"].sum(),
        "symbols": table["length"].sum(),
        "parameters": fit.parameters,
        "distance": distance(grammar, fit.model),
    }
    return {"reports": table, "interview": pd.DataFrame([summary])}


def simulate_reports(grammar: Grammar, random: Grammar, interview: Interview, seed: int) -> list[list]:
    """The legal reports and then the illegal ones. Symbols beyond the shortest length fall on them at random."""
    rng = np.random.default_rng(seed)
    count = interview.legal + interview.illegal
    spare = round(count * (interview.mean_length - interview.shortest))
    lengths = interview.shortest + rng.multinomial(spare, np.full(count, 1 / count))

    def stretch(source: Grammar, length: int) -> list:
        draws = rng.random(length)
        first_node = int(rng.choice(len(source.nodes), p=source.stationary))
        return [source.symbols[code] for code in source.walk(draws, first_node)]

    def illegal_report(length: int) -> list:
        for _ in range(ATTEMPTS):
            report = stretch(random, length)
            if grammar.probability(report, anywhere=True) == 0:
                return report
        raise InputError(f"interview.illegal: no string of {length} symbols was found that the grammar rules out.")

    legal = [stretch(grammar, length) for length in lengths[: interview.legal]]
    illegal = [illegal_report(length) for length in lengths[interview.legal :]]
    return legal + illegal
