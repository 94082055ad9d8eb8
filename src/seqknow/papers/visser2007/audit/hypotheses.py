"""Guesses at what lies behind the numbers that we could not reproduce, each with the evidence that can be computed."""

from collections.abc import Iterator
from math import log

import pandas as pd

from seqknow.grammar import Grammar
from seqknow.hmm.criterion import adjusted_bic
from seqknow.papers.audit.printed import Hypothesis, Printed
from seqknow.papers.visser2007.audit.checks import markov_ceiling, responses_and_runs
from seqknow.papers.visser2007.audit.ngram_checks import LENGTHS, UNITS, implied_distance
from seqknow.stats.correlations import correlation
from seqknow.symbols import ngram_name


def hypotheses(visser: Printed, table: pd.DataFrame, grammar: Grammar) -> Iterator[Hypothesis]:
    yield _lost_ngram(visser, table, grammar)
    yield _denominator(visser, table, grammar)
    yield _joined_runs(visser)
    responses, runs = responses_and_runs(visser)
    fewer = round(visser["hmm.points"])
    ceiling = markov_ceiling(fewer, round(runs * fewer / responses), visser["design.choices"])
    yield Hypothesis(
        "visser.hmm.points",
        f"Note 4 counts a block's trials, and a data set has {responses} points.",
        f"A block has {visser['design.exp2.block_trials']:.0f} trials. On {fewer} responses without repeats, a "
        f"first-order chain's BIC could not exceed {ceiling:.0f}. The printed ones are {visser.text('bic.markov')}.",
        "Responses may have been left out by a rule that the paper does not state.",
    )


def _lost_ngram(paper: Printed, table: pd.DataFrame, grammar: Grammar) -> Hypothesis:
    """Averaging Table 1 over its quadruples' first symbols gives nearly the tables of the shorter n-grams."""
    firsts = [ngram_name(next(iter(grammar.ngrams(length)))) for length in LENGTHS.values()]
    evidence, rivals = [], []
    for kind, first in zip(("bigram", "trigram"), firsts, strict=False):
        sums = table.mul(table["weight"], axis=0).assign(weight=table["weight"]).groupby(table.index.str[-len(first) :])
        means = sums.sum().pipe(lambda sums: sums.div(sums["weight"], axis=0))
        r = {lost: correlation(*means.drop(lost, errors="ignore")[["rt", "trans"]].T.values).r for lost in means.index}
        whole, printed = correlation(means["rt"], means["trans"]).r, paper[f"ngram.{kind}.s4.trans"]
        own = r.get(first, whole)
        evidence.append(f"{whole:.2f} for all {UNITS[kind]} and {own:.2f} without {first} (printed: {printed})")
        rivals += [lost for lost in r if lost != first and abs(r[lost] - printed) <= abs(own - printed) + 0.01]
    return Hypothesis(
        "visser.table1",
        f"The first n-gram in alphabetical order was lost at every length: {', '.join(firsts)}.",
        "The audit's checks of Fisher's tests take one n-gram fewer than the grammar has. Rebuilt from Table 1, the "
        + f"correlation of RT with Trans is {', and '.join(evidence)}.".replace("-", "−"),
        f"Leaving out {' or '.join(rivals)} instead comes as close, to within 0.01."
        if rivals
        else "The rebuilt correlations are approximate.",
    )


def _denominator(paper: Printed, table: pd.DataFrame, grammar: Grammar) -> Hypothesis:
    trials, runs = paper["design.exp2.gen_trials"], paper["design.exp2.gen_runs"]
    quadruples, trigrams = trials - 3 * runs, trials - 2 * runs
    scale, ratio = quadruples / trigrams, (table["weight"] @ table["gen"]) / (table["weight"] @ table["trans"])
    return Hypothesis(
        "visser.table1",
        "Gen divides a quadruple's count by that of its first three symbols, even where these end a run.",
        f"A person's runs in a block hold {quadruples:.0f} quadruples and {trigrams:.0f} trigrams, so that would scale "
        f"Gen by {scale:.3f}. Mean Gen over mean Trans is {ratio:.3f}. Undoing the scale turns Gen's implied distance "
        f"into {implied_distance(table, 'gen', grammar) + log(scale):.3f}, and Trans implies "
        f"{implied_distance(table, 'trans', grammar):.3f}.",
        "A common factor changes no correlation, so this alone does not explain why Gen predicts RT poorly.",
    )


def _joined_runs(paper: Printed) -> Hypothesis:
    (responses, runs), choices = responses_and_runs(paper), paper["design.choices"]
    repeat = (runs - 1) / choices / (responses - 1)
    surprise = -repeat * log(repeat) - (1 - repeat) * log((1 - repeat) / (choices - 1))
    bic = adjusted_bic(-log(choices) - (responses - 1) * surprise, choices**2 - 1, responses)
    return Hypothesis(
        "visser.bic.markov",
        "Repeats entered the data of the Markov chains, as they would if the runs were joined end to end.",
        f"Guessed runs, so joined, give a BIC of about {bic:.0f}. The printed ones are {paper.text('bic.markov')}.",
        "People may have repeated keys, or the chains may have been fitted or their parameters counted in another way.",
    )
