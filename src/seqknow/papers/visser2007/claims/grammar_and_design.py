"""The results that follow from the grammar and the design. The audit checks the printed values by these too."""

from math import nan

from seqknow.design.settings import Design
from seqknow.design.stimuli import grammar_of
from seqknow.hmm.model import from_grammar
from seqknow.material import Material
from seqknow.papers.claims import Finding, claim
from seqknow.papers.visser2007.claims.outcomes import Findings
from seqknow.papers.visser2007.settings import EXPERIMENTS


@claim("visser.grammar.p_*")
def worked_strings(material: Material) -> Findings:
    return {
        "visser.grammar.p_adbd": Finding(_probability(material, "ADBD")),
        "visser.grammar.p_bcabcd": Finding(_probability(material, "BCABCD")),
    }


@claim("visser.grammar.bac_illegal")
def bac_is_illegal(material: Material) -> Finding:
    """The claim holds if the grammar cannot produce BAC, from whichever node it starts."""
    probability = _probability(material, "BAC", anywhere=True)
    return Finding(probability, holds=probability == 0)


@claim("visser.hmm.states", "visser.hmm.grammar_nonzero", "visser.hmm.free.*")
def size_of_the_hmm(material: Material) -> Findings:
    """Probabilities that sum to 1 have one fewer free than their number."""
    transitions = from_grammar(grammar_of(material)).transitions
    states = len(transitions)
    free_transitions = states * (states - 1)
    free_initial = states - 1
    return {
        "visser.hmm.states": Finding(states),
        "visser.hmm.grammar_nonzero": Finding((transitions > 0).sum()),
        "visser.hmm.free.transition": Finding(free_transitions),
        "visser.hmm.free.initial": Finding(free_initial),
        "visser.hmm.free.total": Finding(free_transitions + free_initial),
    }


@claim("visser.gen.chance")
def chance_of_a_correct_prediction(material: Material) -> Finding:
    return Finding(percent_by_guessing(len(grammar_of(material).symbols)))


@claim("visser.table1")
def number_of_quadruples(material: Material) -> Finding:
    return Finding(len(grammar_of(material).ngrams(4)))


@claim("visser.design.exp?.trials", "visser.outliers.exp?.total")
def numbers_of_trials(design: Design) -> Findings:
    """One participant's trials of both tasks, and all the participants' RT trials."""
    found = {}
    for experiment, name in EXPERIMENTS.items():
        group = design.groups.get(name)
        per_person = design.blocks * design.block_length(group) if group else nan
        rt_trials = design.blocks * design.trials * group.size if group else nan
        found[f"visser.design.{experiment}.trials"] = Finding(per_person)
        found[f"visser.outliers.{experiment}.total"] = Finding(rt_trials)
    return found


@claim("visser.hmm.points")
def responses_in_a_data_set(design: Design) -> Finding:
    return Finding(sum(group.size * group.generation.trials for group in design.groups.values() if group.generation))


def percent_by_guessing(choices: float) -> float:
    """A symbol never follows itself, so a guess is among the others."""
    return 100 / (choices - 1)


def _probability(material: Material, string: str, anywhere: bool = False) -> float:
    grammar = grammar_of(material)
    if not set(string).issubset(grammar.symbols):
        return 0.0
    return grammar.probability(string, anywhere=anywhere)
