"""The results that relate RT to generation, n-gram by n-gram."""

import pandas as pd

from seqknow.papers.claims import Finding, claim
from seqknow.papers.visser2007.claims.outcomes import (
    Findings,
    all_hold,
    is_above,
    is_below,
    is_not_significant,
    r_finding,
)
from seqknow.papers.visser2007.keyed_rows import Rows, rows_by
from seqknow.papers.visser2007.reported_tests import NGRAMS

SESSIONS = (1, 2, 3, 4)


@claim("visser.cda.gen.*", "visser.cda.trans.*")
def probability_of_a_after_cd(ngrams: pd.DataFrame) -> Findings:
    cda = rows_by(ngrams[ngrams["ngram"] == "CDA"], "session")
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
    """In every session, the quadruples' RTs correlate more negatively with transition than with generated
    probability.
    """
    tests = _by_length_and_session(correlations)
    better = [is_below(tests[4, session]["r_trans"], tests[4, session]["r_gen"]) for session in SESSIONS]
    return Finding(holds=all_hold(*better))


@claim("visser.ngram.similar_short")
def both_predict_short_ngrams_alike(correlations: pd.DataFrame) -> Finding:
    """For bigrams and for trigrams in Session 4, the two correlations have the same sign and do not differ by a
    two-sided Williams test.
    """
    tests = _by_length_and_session(correlations)
    alike = []
    for length in (2, 3):
        test = tests[length, 4]
        same_sign = is_above(test["r_gen"] * test["r_trans"], 0)
        alike.append(all_hold(same_sign, is_not_significant(test["p_two_sided"])))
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
    """At every length, the correlation of RT with transition probability is more negative in Session 4 than in
    Session 1.
    """
    changes = rows_by(growth, "length")
    grows = [is_above(changes[length]["difference"], 0) for length in NGRAMS]
    return Finding(holds=all_hold(*grows))


def _by_length_and_session(correlations: pd.DataFrame) -> Rows:
    """We read the paper's generated probabilities as dividing by the prefixes that have a successor."""
    return rows_by(correlations[correlations["denominator"] == "continued"], "length", "session")
