"""Guesses at what lies behind the numbers that we could not reproduce, each with the evidence that can be computed."""

from collections.abc import Iterator
from math import log

import pandas as pd

from seqknow.grammar import Grammar
from seqknow.papers.audit.printed import Hypothesis, Printed
from seqknow.papers.visser2007.audit.model_checks import markov_ceiling, responses_and_runs
from seqknow.papers.visser2007.audit.table1_checks import implied_distance, weighted_mean
from seqknow.papers.visser2007.reported_tests import NGRAM_PLURALS, NGRAMS
from seqknow.stats.correlations import correlation
from seqknow.symbols import ngram_name

AS_CLOSE = 0.01  # the precision at which the correlations of the shorter n-grams are printed


def hypotheses(paper: Printed, table: pd.DataFrame, grammar: Grammar) -> Iterator[Hypothesis]:
    yield _lost_ngram(paper, table, grammar)
    yield _denominator(paper, table, grammar)
    yield _joined_runs(paper)
    yield _trials_for_points(paper)


def _lost_ngram(paper: Printed, table: pd.DataFrame, grammar: Grammar) -> Hypothesis:
    firsts = {length: ngram_name(next(iter(grammar.ngrams(length)))) for length in NGRAMS}
    evidence = []
    rivals = []
    for length in (2, 3):
        first = firsts[length]
        printed = paper[f"ngram.{NGRAMS[length]}.s4.trans"]
        means = _shorter_table(table, length)
        with_all = _r_with_trans(means)
        without = {ngram: _r_with_trans(means.drop(ngram)) for ngram in means.index}
        without_first = without.pop(first, with_all)
        evidence.append(
            f"{with_all:.2f} for all {NGRAM_PLURALS[length]} and {without_first:.2f} without {first} "
            f"(printed: {printed})"
        )
        miss = abs(without_first - printed)
        rivals += [ngram for ngram, r in without.items() if abs(r - printed) <= miss + AS_CLOSE]

    correlations = ", and ".join(evidence).replace("-", "−")
    against = "The rebuilt correlations are approximate."
    if rivals:
        against = f"Leaving out {' or '.join(rivals)} instead brings the correlation about as close to the printed one."
    return Hypothesis(
        "visser.table1",
        f"At every length, the analysis lost the first n-gram in alphabetical order: {', '.join(firsts.values())}.",
        "The printed p values for the change from Session 1 to Session 4 fit one n-gram fewer than the grammar has. "
        "Averaging the rows of Table 1 also gives nearly the tables of the shorter n-grams. In those, the "
        f"correlation of RT with Trans is {correlations}.",
        against,
    )


def _shorter_table(table: pd.DataFrame, length: int) -> pd.DataFrame:
    """Averaging Table 1 over its quadruples' first symbols gives nearly the table of the shorter n-grams."""
    endings = table.index.str[-length:]
    sums = table[["rt", "trans"]].mul(table["weight"], axis=0).groupby(endings).sum()
    return sums.div(table["weight"].groupby(endings).sum(), axis=0)


def _r_with_trans(means: pd.DataFrame) -> float:
    return correlation(means["rt"], means["trans"]).r


def _denominator(paper: Printed, table: pd.DataFrame, grammar: Grammar) -> Hypothesis:
    trials = paper["design.exp2.gen_trials"]
    runs = paper["design.exp2.gen_runs"]
    quadruples = trials - 3 * runs
    trigrams = trials - 2 * runs
    scale = quadruples / trigrams
    ratio = weighted_mean(table, "gen") / weighted_mean(table, "trans")
    by_gen = implied_distance(table, "gen", grammar) + log(scale)
    by_trans = implied_distance(table, "trans", grammar)
    return Hypothesis(
        "visser.table1",
        "Gen divides a quadruple's count by that of its first three symbols, even where these end a run.",
        f"A person's runs in a block hold {quadruples:.0f} quadruples and {trigrams:.0f} trigrams, so this would "
        f"multiply Gen by {scale:.3f}. In Table 1, the mean of Gen is {ratio:.3f} times the mean of Trans. With the "
        f"factor taken out, Gen implies a distance of {by_gen:.3f}, and Trans implies {by_trans:.3f}.",
        "A common factor changes no correlation, so this alone does not explain why Gen predicts RT poorly.",
    )


def _joined_runs(paper: Printed) -> Hypothesis:
    responses, runs = responses_and_runs(paper)
    choices = paper["design.choices"]
    repeats = (runs - 1) / choices / (responses - 1)  # their share of all steps: only a join can be one
    bic = markov_ceiling(responses, 1, choices, repeats)
    return Hypothesis(
        "visser.bic.markov",
        "Repeats entered the data of the Markov chains, as they would if the runs were joined end to end.",
        f"One run would then end on the key with which the next begins at one join in {choices:.0f}. Guessed runs that "
        f"are joined in this way give a BIC of about {bic:.0f}, and the printed BICs are {paper.text('bic.markov')}.",
        "People may have repeated keys, or the chains may have been fitted or their parameters counted in another way.",
    )


def _trials_for_points(paper: Printed) -> Hypothesis:
    responses, runs = responses_and_runs(paper)
    fewer = round(paper["hmm.points"])
    ceiling = markov_ceiling(fewer, round(runs * fewer / responses), paper["design.choices"])
    return Hypothesis(
        "visser.hmm.points",
        f"The number in Note 4 is that of one person's trials in a block, and a data set has {responses} points.",
        f"A block has {paper['design.exp2.block_trials']:.0f} trials. On {fewer} responses without repeats, a "
        f"first-order chain's BIC could not exceed {ceiling:.0f}, far below the printed {paper.text('bic.markov')}.",
        "Responses may have been left out by a rule that the paper does not state.",
    )
