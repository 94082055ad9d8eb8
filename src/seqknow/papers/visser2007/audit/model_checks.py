"""Checks of what the paper prints about its fitted models, their distances and the interviews."""

from collections.abc import Iterator
from math import log

import numpy as np
from scipy.special import bdtrc, entr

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

FEW_REPEATS = 0.005  # a share of responses, to show how much the ceiling on a chain's BIC depends on there being none


def responses_and_runs(paper: Printed) -> tuple[int, int]:
    """How many of each one block's data set has."""
    people = paper["design.exp2.n"]
    return round(people * paper["design.exp2.gen_trials"]), round(people * paper["design.exp2.gen_runs"])


def markov_ceiling(responses: int, runs: int, choices: float, repeats: float = 0.0) -> float:
    """The highest BIC that a fitted first-order chain can have, if this share of the steps within runs are `repeats`.

    It is the BIC of a guesser who repeats as often and otherwise chooses evenly, charged for every parameter of a
    chain. That guesser is a chain too, so the best-fitting chain is at least as likely.
    """
    surprise_of_a_step = entr(repeats) + entr(1 - repeats) + (1 - repeats) * log(choices - 1)
    guessing = -runs * log(choices) - (responses - runs) * surprise_of_a_step
    return float(adjusted_bic(guessing, choices**2 - 1, responses))


def _ceilings_with_repeats(paper: Printed, highest: float) -> str:
    """Sentences on how far repeated keys raise the ceiling, and on how many the `highest` printed BIC would need."""
    responses, runs = responses_and_runs(paper)
    choices = paper["design.choices"]
    with_a_few = markov_ceiling(responses, runs, choices, FEW_REPEATS)
    shares = np.arange(0, 1 / choices, 0.001)  # the ceiling is highest when a repeat is as likely as any other key
    enough = [share for share in shares if markov_ceiling(responses, runs, choices, share) >= highest]
    needed = f"at least {enough[0]:.1%} repeats" if enough else "more than any number of repeats can give"
    return (
        f"If {FEW_REPEATS:.1%} of the responses within runs were repeats, the ceiling would be {with_a_few:,.0f}. "
        f"A BIC of {highest:,.0f} would need {needed}."
    )


def largest_block_distance(paper: Printed) -> float:
    return max(paper[f"distance.block{block}"] for block in DISTANCE_BLOCKS)


def data_set_checks(paper: Printed, criteria: VisserCriteria) -> Iterator[Check]:
    responses, runs = responses_and_runs(paper)

    name = "hmm.points"
    is_just_under = criteria.just_under_percent / 100 * paper[name] <= responses <= paper[name]
    check = "Data points in a data set: people × generation trials in a block"
    note = "The paper's Note 4 uses this number only to justify its lower bound on the transition probabilities."
    yield paper.check(name, check, paper.text(name), str(responses), is_just_under, note)

    name = "bic.markov"
    ceiling = markov_ceiling(responses, runs, paper["design.choices"])
    highest = numbers(paper.text(name))[-1]
    check = f"The highest BIC that a fitted first-order chain can have on {responses} responses without repeats"
    note = (
        "Participants were told not to repeat a key, and the paper does not say whether any did. "
        + _ceilings_with_repeats(paper, highest)
    )
    yield paper.check(name, check, paper.text(name), f"at most {ceiling:,.0f}", highest <= ceiling, note)


def distance_checks(paper: Printed, grammar: Grammar, random: Grammar) -> Iterator[Check]:
    guessing = from_grammar(random)

    name = "distance.block1"
    walk = grammar.walk(np.random.default_rng(0).random(10_000))
    string = [grammar.symbols[code] for code in walk]
    as_printed = (log_likelihood(guessing, [string]) - log_likelihood(from_grammar(grammar), [string])) / len(string)
    has_same_sign = as_printed * paper[name] > 0
    check = "The sign of Equation 1, evaluated as printed for a model of guessing"
    note = (
        "As printed, the equation cannot give a positive distance for a long string, but every printed distance is "
        "positive. Exchanging its two terms mends that."
    )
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
    yield paper.equals(
        "interview.sequences", "Legal + illegal sequences named in the interviews", legal + paper["interview.illegal"]
    )

    possible = round(named * paper["interview.mean_length"]) / named
    yield paper.equals(
        "interview.mean_length", f"The nearest mean length that {named:.0f} sequences can have", possible
    )

    loops = [trigram for trigram in ("DAB", "DAD", "ABC") if grammar.probability(3 * trigram, anywhere=True) > 0]
    check = "The trigram that the text calls a loop of the grammar"
    note = "The paper has just called DAB illegal. It probably means ABC, which the sentence before it names."
    yield paper.check("interview.dab", check, "DAB", ", ".join(loops) or "none", "DAB" in loops, note)

    chance = sum(random.probability(trigram, anywhere=True) for trigram in grammar.ngrams(3))
    p = bdtrc(int(legal) - 1, int(named), chance)  # of at least so many legal ones
    check = f"{legal:.0f} legal sequences of {named:.0f}, against the {chance:.0%} of guessed trigrams that are legal"
    note = (
        "So many legal sequences are far more than guessing would give. The paper's claim rests instead on the "
        "distance of an HMM fitted to these few symbols, and its discussion raises this point itself."
    )
    yield paper.check("discussion.verbal_chance", check, "at chance", f"p = {significant(p)}", p >= ALPHA, note)


def srn_weights_check(paper: Printed, cleeremans: Printed) -> Check:
    """The later paper counts the weights of the network that the earlier one uses."""
    units = cleeremans["design.choices"]
    hidden = cleeremans["srn.hidden"]
    check = f"Weights, without biases, of an SRN with {units:.0f} inputs and outputs and {hidden:.0f} hidden units"
    note = (
        f"The hidden units have {units * hidden:.0f} weights from the inputs, {hidden**2:.0f} from the context units "
        f"and {units * hidden:.0f} to the outputs. None of the paper's results depends on this number."
    )
    return paper.equals("cited.srn_weights", check, hidden * (2 * units + hidden), note=note)
