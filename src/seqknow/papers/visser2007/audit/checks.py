"""Checks of the design, grammar, tests and models that Visser, Raijmakers and Molenaar (2007) print."""

from collections.abc import Iterator
from math import log

import numpy as np
from scipy.special import bdtrc, fdtrc

from seqknow.grammar import Grammar
from seqknow.hmm.criterion import adjusted_bic
from seqknow.hmm.decode import log_likelihood
from seqknow.hmm.distance import distance
from seqknow.hmm.model import from_grammar
from seqknow.papers.audit.printed import Check, Printed, significant
from seqknow.papers.audit.statistics import f_test, r_test
from seqknow.papers.published import numbers
from seqknow.settings import ALPHA

BLOCK_DISTANCES = [f"distance.block{block}" for block in (1, 11, 13, 23)]


def design_checks(paper: Printed) -> Iterator[Check]:
    blocks, rt_trials = paper["design.blocks"], paper["design.exp2.rt_trials"]
    in_sessions = paper["design.sessions"] * paper["design.blocks_per_session"]
    yield paper.equals("design.blocks", "Sessions × blocks in a session", in_sessions)
    yield paper.equals("hmm.datasets", "One data set for each block", blocks)
    both = rt_trials + paper["design.exp2.gen_trials"]
    yield paper.equals("design.exp2.block_trials", "RT trials + generation trials in a block", both)
    for number in (1, 2):
        own = f"design.exp{number}"
        check = f"Blocks × trials in a block, Experiment {number}"
        yield paper.equals(f"{own}.trials", check, blocks * paper[f"{own}.block_trials"])
        total = paper[f"{own}.n"] * blocks * (paper[f"{own}.block_trials"] if number == 1 else rt_trials)
        name = f"outliers.exp{number}.total"
        rounded = total != paper[name] == round(total, -3)
        note = "The printed total is this one rounded to the nearest thousand." if rounded else ""
        yield paper.equals(name, f"People × RT trials each, Experiment {number}", total, note=note)
        name = f"accuracy.exp{number}"
        low, high = numbers(span := paper.text(f"{name}.range"))
        check = f"Mean accuracy lies within the range over blocks, Experiment {number}"
        yield paper.check(f"{name}.mean", check, paper.text(f"{name}.mean"), span, low <= paper[f"{name}.mean"] <= high)
    for task, words in {"rt": "RT", "gen": "generation"}.items():
        own = f"design.exp2.{task}"
        low, high = (paper[f"{own}_runs"] * length for length in numbers(paper.text(f"{own}_run_length")))
        check, total = f"The runs of {words} trials can add up to a block's total", paper[f"{own}_trials"]
        yield paper.check(f"{own}_trials", check, f"{total:.0f}", f"{low:.0f} to {high:.0f}", low <= total <= high)
    chance = 100 / (paper["design.choices"] - 1)
    yield paper.equals("gen.chance", "Percent correct by guessing without repeats", chance)


def grammar_checks(paper: Printed, grammar: Grammar) -> Iterator[Check]:
    for string in ("ADBD", "BCABCD"):
        name, check = f"grammar.p_{string.lower()}", f"The probability of {string} in the grammar"
        yield paper.equals(name, check, grammar.probability(string))
    illegal = grammar.probability("BAC", anywhere=True)
    yield paper.check("grammar.bac_illegal", "The probability of BAC in the grammar", "0", f"{illegal:g}", not illegal)
    transitions = from_grammar(grammar).transitions
    states = len(transitions)
    yield paper.equals("hmm.states", "States of the grammar's HMM", states)
    yield paper.equals("hmm.grammar_nonzero", "Non-zero transitions of the grammar's HMM", (transitions > 0).sum())
    yield paper.equals("hmm.free.transition", "Free transition parameters", states * (states - 1))
    yield paper.equals("hmm.free.initial", "Free initial-state parameters", states - 1)
    yield paper.equals("hmm.free.total", "Free parameters in all", states**2 - 1)
    best = np.zeros(len(grammar.nodes))
    np.maximum.at(best, grammar.arrays.source, grammar.arrays.probability)
    ceiling, name = 100 * grammar.stationary @ best, "gen.last_pair.mean"
    check = "Prediction accuracy is below that of someone who knows the grammar"
    yield paper.check(name, check, paper.text(name), f"at most {ceiling:.0f}", paper[name] <= ceiling)


def anova_checks(paper: Printed) -> Iterator[Check]:
    people = {1: paper["design.exp1.n"] - paper["exclusion.exp1.subjects"], 2: paper["design.exp2.n"]}
    sessions, in_session = paper["design.sessions"] - 1, paper["design.blocks_per_session"] - 1
    for number, n in people.items():
        for term, df1 in {"practice": sessions, "grammaticality": 1, "interaction": sessions}.items():
            yield from f_test(paper, f"rt.exp{number}.{term}", (df1, n - df1), f"a multivariate test on {n:.0f} people")
    n = sum(people.values())
    for name, blocks in {"session2": in_session, "sessions23": 2 * in_session, "sessions34": 2 * in_session}.items():
        design = f"a multivariate test of {blocks:.0f} blocks on {n:.0f} people in two groups"
        note = "The text does not name the sample. This takes both experiments, with experiment as a factor."
        yield from f_test(paper, f"rt.{name}", (blocks - 1, n - blocks), design, note)
    pairs, n = paper["design.sessions"] * in_session / 2, people[2]
    least = significant(fdtrc(1, n - 1, paper["gen.practice"]))
    design = f"an uncorrected univariate test of {pairs:.0f} pairs of blocks on {n:.0f} people"
    note = f"The strictest correction for sphericity would give p = {least}."
    yield from f_test(paper, "gen.practice", (pairs - 1, (pairs - 1) * (n - 1)), design, note)


def block_correlation_checks(paper: Printed) -> Iterator[Check]:
    in_session = paper["design.blocks_per_session"] - 1
    for name, n in {
        "r.all": paper["design.blocks"],
        "r.grammatical": paper["design.sessions"] * in_session,
        "r.sessions12": 2 * in_session,
        "r.sessions34": 2 * in_session,
        "trend.session3": in_session,
        "trend.session4": in_session,
    }.items():
        yield r_test(paper, f"distance.{name}", n, "blocks")


def responses_and_runs(paper: Printed) -> tuple[int, int]:
    """How many of each one block's data set has."""
    people = paper["design.exp2.n"]
    return round(people * paper["design.exp2.gen_trials"]), round(people * paper["design.exp2.gen_runs"])


def markov_ceiling(responses: int, runs: int, choices: float) -> float:
    """The BIC of uniform guessing without repeats, charged for every parameter of a chain. No fitted chain is worse."""
    guessing = -runs * log(choices) - (responses - runs) * log(choices - 1)
    return float(adjusted_bic(guessing, choices**2 - 1, responses))


def model_checks(paper: Printed, grammar: Grammar, random: Grammar) -> Iterator[Check]:
    responses, runs = responses_and_runs(paper)
    name, check = "hmm.points", "Data points in a data set: people × generation trials in a block"
    just_under, note = 0.9 * paper[name] <= responses <= paper[name], "Note 4 bases the floor on the printed number."
    yield paper.check(name, check, paper.text(name), str(responses), just_under, note)

    ceiling, name = markov_ceiling(responses, runs, paper["design.choices"]), "bic.markov"
    check = f"The highest BIC that a fitted first-order chain can have on {responses} responses without repeats"
    note = "A fitted chain is at least as likely as uniform guessing, so this is a bound for any such data."
    within = numbers(paper.text(name))[-1] <= ceiling
    yield paper.check(name, check, paper.text(name), f"at most {ceiling:.0f}", within, note)

    string = [grammar.symbols[code] for code in grammar.walk(np.random.default_rng(0).random(10_000))]
    true, guessing = from_grammar(grammar), from_grammar(random)
    as_printed = (log_likelihood(guessing, [string]) - log_likelihood(true, [string])) / len(string)
    name, check = BLOCK_DISTANCES[0], "The sign of Equation 1, evaluated as printed for a model of guessing"
    note = "In the long run it is never positive. Exchanging its two terms gives the sign of every printed distance."
    yield paper.check(name, check, paper.text(name), f"{as_printed:.3f}", as_printed * paper[name] > 0, note)

    name, exact = "distance.baseline", distance(grammar, guessing)
    check = "The baseline is above the printed distances of the blocks"
    note = f"Exact guessing is at {exact:.3f}. The baseline is one fit to a random sequence, so it need not equal that."
    largest = max(paper[block] for block in BLOCK_DISTANCES)
    yield paper.check(name, check, paper.text(name), f"over {largest}", paper[name] > largest, note)


def interview_checks(paper: Printed, grammar: Grammar, random: Grammar) -> Iterator[Check]:
    named, legal = paper["interview.sequences"], paper["interview.legal"]
    yield paper.equals("interview.sequences", "Legal + illegal sequences", legal + paper["interview.illegal"])
    possible = round(named * paper["interview.mean_length"]) / named
    yield paper.equals("interview.mean_length", f"The nearest mean that {named:.0f} whole lengths can have", possible)

    loops = [string for string in ("DAB", "DAD", "ABC") if grammar.probability(3 * string, anywhere=True)]
    check, note = "The trigram that the text calls a loop of the grammar", "The sentence fits the trigram before it."
    yield paper.check("interview.dab", check, "DAB", ", ".join(loops) or "none", "DAB" in loops, note)

    chance = sum(random.probability(trigram, anywhere=True) for trigram in grammar.ngrams(3))
    p = bdtrc(int(legal) - 1, int(named), chance)
    check = f"{legal:.0f} legal sequences of {named:.0f}, against the {chance:.0%} of guessed trigrams that are legal"
    note = "The claim rests on the distance of a fit to these few symbols. The paper itself raises this point."
    yield paper.check("discussion.verbal_chance", check, "at chance", f"p = {significant(p)}", p >= ALPHA, note)
