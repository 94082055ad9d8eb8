"""Checks of what the paper prints about its fitted models, their distances and the interviews."""

from collections.abc import Iterator
from math import log

import numpy as np
from scipy.special import bdtrc

from seqknow.grammar import Grammar
from seqknow.hmm.criterion import adjusted_bic
from seqknow.hmm.decode import log_likelihood
from seqknow.hmm.distance import distance
from seqknow.hmm.model import from_grammar
from seqknow.papers.audit.printed import Check, Printed, significant
from seqknow.papers.published import numbers
from seqknow.papers.visser2007.claims.calibrated import DISTANCE_BLOCKS
from seqknow.papers.visser2007.criteria import VisserCriteria
from seqknow.settings import ALPHA


def responses_and_runs(paper: Printed) -> tuple[int, int]:
    """How many of each one block's data set has."""
    people = paper["design.exp2.n"]
    return round(people * paper["design.exp2.gen_trials"]), round(people * paper["design.exp2.gen_runs"])


def markov_ceiling(responses: int, runs: int, choices: float) -> float:
    """The BIC of uniform guessing without repeats, charged for every parameter of a chain. No fitted chain is worse."""
    guessing = -runs * log(choices) - (responses - runs) * log(choices - 1)
    return float(adjusted_bic(guessing, choices**2 - 1, responses))


def largest_block_distance(paper: Printed) -> float:
    return max(paper[f"distance.block{block}"] for block in DISTANCE_BLOCKS)


def data_set_checks(paper: Printed, criteria: VisserCriteria) -> Iterator[Check]:
    responses, runs = responses_and_runs(paper)

    name = "hmm.points"
    is_just_under = criteria.just_under_percent / 100 * paper[name] <= responses <= paper[name]
    check = "Data points in a data set: people × generation trials in a block"
    note = "Note 4 bases the floor on the printed number."
    yield paper.check(name, check, paper.text(name), str(responses), is_just_under, note)

    name = "bic.markov"
    ceiling = markov_ceiling(responses, runs, paper["design.choices"])
    highest = numbers(paper.text(name))[-1]
    check = f"The highest BIC that a fitted first-order chain can have on {responses} responses without repeats"
    note = "A fitted chain is at least as likely as uniform guessing, so this is a bound for any such data."
    yield paper.check(name, check, paper.text(name), f"at most {ceiling:.0f}", highest <= ceiling, note)


def distance_checks(paper: Printed, grammar: Grammar, random: Grammar) -> Iterator[Check]:
    guessing = from_grammar(random)

    name = "distance.block1"
    walk = grammar.walk(np.random.default_rng(0).random(10_000))
    string = [grammar.symbols[code] for code in walk]
    as_printed = (log_likelihood(guessing, [string]) - log_likelihood(from_grammar(grammar), [string])) / len(string)
    has_same_sign = as_printed * paper[name] > 0
    check = "The sign of Equation 1, evaluated as printed for a model of guessing"
    note = "In the long run it is never positive. Exchanging its two terms gives the sign of every printed distance."
    yield paper.check(name, check, paper.text(name), f"{as_printed:.3f}", has_same_sign, note)

    name = "distance.baseline"
    exact = distance(grammar, guessing)
    largest = largest_block_distance(paper)
    check = "The baseline is above the printed distances of the blocks"
    note = f"Exact guessing is at {exact:.3f}. The baseline is one fit to a random sequence, so it need not equal that."
    yield paper.check(name, check, paper.text(name), f"over {largest}", paper[name] > largest, note)


def interview_checks(paper: Printed, grammar: Grammar, random: Grammar) -> Iterator[Check]:
    named = paper["interview.sequences"]
    legal = paper["interview.legal"]
    yield paper.equals("interview.sequences", "Legal + illegal sequences", legal + paper["interview.illegal"])

    possible = round(named * paper["interview.mean_length"]) / named
    yield paper.equals("interview.mean_length", f"The nearest mean that {named:.0f} whole lengths can have", possible)

    loops = [trigram for trigram in ("DAB", "DAD", "ABC") if grammar.probability(3 * trigram, anywhere=True) > 0]
    check = "The trigram that the text calls a loop of the grammar"
    note = "The sentence fits the trigram before it."
    yield paper.check("interview.dab", check, "DAB", ", ".join(loops) or "none", "DAB" in loops, note)

    chance = sum(random.probability(trigram, anywhere=True) for trigram in grammar.ngrams(3))
    p = bdtrc(int(legal) - 1, int(named), chance)  # of at least so many legal ones
    check = f"{legal:.0f} legal sequences of {named:.0f}, against the {chance:.0%} of guessed trigrams that are legal"
    note = "The claim rests on the distance of a fit to these few symbols. The paper itself raises this point."
    yield paper.check("discussion.verbal_chance", check, "at chance", f"p = {significant(p)}", p >= ALPHA, note)


def srn_weights_check(paper: Printed, cleeremans: Printed) -> Check:
    """The later paper counts the weights of the network that the earlier one uses."""
    units = cleeremans["design.choices"]
    hidden = cleeremans["srn.hidden"]
    check = f"Weights, without biases, of an SRN with {units:.0f} inputs and outputs and {hidden:.0f} hidden units"
    note = "A side remark, on which no result rests."
    return paper.equals("cited.srn_weights", check, hidden * (2 * units + hidden), note=note)
