"""The results that follow from the grammar and the design."""

from math import nan

from seqknow.design.settings import Design
from seqknow.design.stimuli import grammar_of
from seqknow.hmm.model import from_grammar
from seqknow.material import Material
from seqknow.papers.claims import Finding
from seqknow.papers.visser2007.claims.lookup import Findings
from seqknow.papers.visser2007.names import EXPERIMENTS


def exact_findings(material: Material, design: Design) -> Findings:
    grammar = grammar_of(material)
    transitions = from_grammar(grammar).transitions
    states = len(transitions)

    def probability(string: str, anywhere: bool = False) -> float:
        return grammar.probability(string, anywhere=anywhere) if set(string) <= set(grammar.symbols) else 0.0

    values = {
        "grammar.p_adbd": probability("ADBD"),
        "grammar.p_bcabcd": probability("BCABCD"),
        "gen.chance": 100 / (len(grammar.symbols) - 1),
        "hmm.states": states,
        "hmm.free.transition": states * (states - 1),
        "hmm.free.initial": states - 1,
        "hmm.free.total": (states + 1) * (states - 1),
        "hmm.grammar_nonzero": (transitions > 0).sum(),
        "hmm.points": sum(group.size * group.generation.trials for group in design.groups.values() if group.generation),
        "table1": len(grammar.ngrams(4)),
    }
    for key, name in EXPERIMENTS.items():
        group = design.groups.get(name)
        values[f"design.{key}.trials"] = design.blocks * design.block_length(group) if group else nan
        values[f"outliers.{key}.total"] = design.blocks * design.trials * group.size if group else nan
    bac = probability("BAC", anywhere=True)
    return {key: Finding(value) for key, value in values.items()} | {
        "grammar.bac_illegal": Finding(bac, holds=bac == 0)
    }
