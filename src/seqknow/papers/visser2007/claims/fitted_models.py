"""The results on the fitted HMMs: their transitions, and their fit beside a first-order Markov chain's."""

import pandas as pd

from seqknow.papers.claims import Finding, claim
from seqknow.papers.visser2007.claims.outcomes import Findings, all_hold, is_above, is_below
from seqknow.papers.visser2007.keyed_rows import rows_by


@claim("visser.hmm.block*.ungrammatical")
def ungrammatical_transitions(blocks: pd.DataFrame) -> Findings:
    by_block = rows_by(blocks, "block")
    return {
        f"visser.hmm.block{block}.ungrammatical": Finding(by_block[block]["ungrammatical_drawn"]) for block in (1, 23)
    }


@claim("visser.hmm.arcs_improve")
def transitions_move_towards_the_grammar(blocks: pd.DataFrame) -> Finding:
    """The claim holds if most of the grammar's transitions are more probable in block 23 than in block 1, and the
    ungrammatical transitions that Figure 4 draws have become both fewer and, on average, less probable. States that
    emit the same symbol are first aligned with the grammar's.
    """
    by_block = rows_by(blocks, "block")
    early = by_block[1]
    late = by_block[23]
    grammatical_strengthen = is_above(late["grammatical_stronger"], 0.5)
    ungrammatical_are_fewer = is_below(late["ungrammatical_drawn"], early["ungrammatical_drawn"])
    ungrammatical_weaken = is_below(late["ungrammatical_mean"], early["ungrammatical_mean"])
    return Finding(holds=all_hold(grammatical_strengthen, ungrammatical_are_fewer, ungrammatical_weaken))


@claim("visser.discussion.hmm_parameters")
def non_zero_parameters(distances: pd.DataFrame) -> Finding:
    return Finding(distances["parameters"].mean())


@claim("visser.bic.markov", "visser.bic.hmm")
def bics_over_blocks(distances: pd.DataFrame) -> Findings:
    return {
        "visser.bic.markov": Finding(distances["markov_bic"].min(), upper=distances["markov_bic"].max()),
        "visser.bic.hmm": Finding(distances["bic"].max()),
    }


@claim("visser.bic.hmm_better")
def hmms_fit_better_than_chains(distances: pd.DataFrame) -> Finding:
    """The claim holds if the HMM has a lower BIC than the first-order chain in every block, by any margin. The value is
    the number of blocks in which it has. Habits in generation can bring this about, so it is no evidence that anyone
    knows the grammar.
    """
    wins = [is_below(hmm, chain) for hmm, chain in zip(distances["bic"], distances["markov_bic"], strict=True)]
    return Finding(wins.count(1), holds=all_hold(*wins))
