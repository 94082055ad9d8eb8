"""The results that relate RT to generation, n-gram by n-gram."""

import pandas as pd

from seqknow.papers.claims import Finding, claim
from seqknow.papers.visser2007.claims.outcomes import (
    Findings,
    all_hold,
    is_below,
    r_finding,
)
from seqknow.papers.visser2007.criteria import VisserCriteria
from seqknow.papers.visser2007.keyed_rows import Rows, rows_by
from seqknow.papers.visser2007.reported_tests import NGRAMS

SESSIONS = (1, 2, 3, 4)


@claim("visser.cda.gen.*", "visser.cda.trans.*")
def probability_of_a_after_cd(ngrams: pd.DataFrame) -> Findings:
    cda = rows_by(ngrams, "session", ngram="CDA")
    found = {}
    for session in (1, 4):
        found[f"visser.cda.gen.session{session}"] = Finding(cda[session]["gen"])
        found[f"visser.cda.trans.session{session}"] = Finding(cda[session]["trans"])
    return found


@claim("visser.ngram.*.s?.*")
def correlations_with_rt(correlations: pd.DataFrame) -> Findings:
    """The paper prints those of Session 4, and one of Session 1."""
    tests = _by_length_and_session(correlations)
    first = tests[3, 1]
    found = {"visser.ngram.trigram.s1.trans": r_finding(first["r_trans"], first["p_trans"], first["n"])}
    for length, name in NGRAMS.items():
        last = tests[length, 4]
        found[f"visser.ngram.{name}.s4.gen"] = r_finding(last["r_gen"], last["p_gen"], last["n"])
        found[f"visser.ngram.{name}.s4.trans"] = r_finding(last["r_trans"], last["p_trans"], last["n"])
    return found


@claim("visser.delta.quad.s?")
def williams_tests_for_quadruples(correlations: pd.DataFrame) -> Findings:
    tests = _by_length_and_session(correlations)
    found = {}
    for session in SESSIONS:
        test = tests[4, session]
        advantage = test["r_gen"] - test["r_trans"]
        found[f"visser.delta.quad.s{session}"] = Finding(advantage, p=test["p_one_sided"], df1=test["df"])
    return found


@claim("visser.ngram.hmm_better")
def transitions_predict_quadruples_better(correlations: pd.DataFrame) -> Finding:
    """The claim holds if, in every session, the RTs of the quadruples correlate negatively with the HMM's transition
    probabilities, and more negatively than with the generated probabilities. The value is the number of sessions in
    which they do.
    """
    tests = _by_length_and_session(correlations)
    better = []
    for session in SESSIONS:
        test = tests[4, session]
        better.append(all_hold(is_below(test["r_trans"], 0), is_below(test["r_trans"], test["r_gen"])))
    return Finding(better.count(1), holds=all_hold(*better))


@claim("visser.ngram.similar_short")
def both_predict_short_ngrams_alike(correlations: pd.DataFrame, criteria: VisserCriteria) -> Finding:
    """The claim holds if, for both bigrams and trigrams in Session 4, RT correlates negatively with each of the two
    probabilities, and the two correlations differ by less than {similar_correlations:g}.
    """
    tests = _by_length_and_session(correlations)
    alike = []
    for length in (2, 3):
        test = tests[length, 4]
        both_negative = all_hold(is_below(test["r_gen"], 0), is_below(test["r_trans"], 0))
        close = is_below(abs(test["r_gen"] - test["r_trans"]), criteria.similar_correlations)
        alike.append(all_hold(both_negative, close))
    return Finding(holds=all_hold(*alike))


@claim("visser.delta.*.s1_s4")
def fisher_tests_of_growth(growth: pd.DataFrame) -> Findings:
    changes = rows_by(growth, "length")
    return {
        f"visser.delta.{name}.s1_s4": Finding(changes[length]["difference"], p=changes[length]["p_one_sided"])
        for length, name in NGRAMS.items()
    }


@claim("visser.ngram.increase")
def correlation_grows_with_training(growth: pd.DataFrame) -> Finding:
    """The claim holds if the correlation of RT with the transition probabilities is negative in Session 4, and lower
    than it was in Session 1, for bigrams, trigrams and quadruples alike. The change need not be significant.
    """
    changes = rows_by(growth, "length")
    grows = []
    for length in NGRAMS:
        change = changes[length]
        grows.append(all_hold(is_below(change["r_last"], 0), is_below(change["r_last"], change["r_first"])))
    return Finding(holds=all_hold(*grows))


def _by_length_and_session(correlations: pd.DataFrame) -> Rows:
    """We read the paper's generated probabilities as dividing by the prefixes that have a successor."""
    return rows_by(correlations, "length", "session", denominator="continued")
