"""What each independent set of networks says about the earlier studies of embeddings that the paper cites."""

import pandas as pd

from seqknow.papers.claims import Finding, claim, find_in_replications
from seqknow.papers.cleeremans1997.learning import PAPERS_MEASURE, PROBE, has_learned
from seqknow.papers.cleeremans1997.settings import Scoring
from seqknow.tables import Tables


@claim("cd.cited.ss1991.srn")
def srn_masters_only_asymmetrical_reber_strings(reber_sets: pd.DataFrame, mastery: float) -> Finding:
    """SRNs are trained on the embedded Reber grammar, and tested on strings whose embedding gives no hint. They must
    pick the right tail often enough (60% by default) after asymmetrical training, and not after symmetrical training.
    This is a loose check. The settings are the original's as we recall them, and we lengthened the training after a
    shorter one had failed.
    """
    percent_right = reber_sets.groupby("embedding")["percent"].mean()
    masters = percent_right > mastery
    return Finding(holds=masters["branches"] and not masters["symmetrical"])


@claim("cd.cited.c1993.srn")
def srn_learns_only_asymmetrical_embeddings(embedding_sets: pd.DataFrame, scoring: Scoring) -> Finding:
    """The SRNs must favour the likely tail at length 1 after asymmetrical training, and not after symmetrical training.
    The paper says that such networks were tested on embeddings that give no hint, so our frozen probe decides, with a
    criterion of 1 point by default. We had to choose how asymmetrical the embeddings are, and the outcome turns on it.
    """
    learned = _learned(embedding_sets, scoring)
    only_with_a_hint = learned["srn", "asymmetrical"] & ~learned["srn", "symmetrical"]
    return Finding(holds=only_with_a_hint[PROBE], second_holds=only_with_a_hint[PAPERS_MEASURE])


@claim("cd.aarn.c1993")
def aarn_learns_the_symmetrical_embeddings_that_the_srn_cannot(
    embedding_sets: pd.DataFrame, scoring: Scoring
) -> Finding:
    """After symmetrical training, the AARNs must favour the likely tail at length 1 and the SRNs must not. Our frozen
    probe decides, as for the SRN in the same study. Our symmetrical material is that of the Flat condition, so this
    repeats the results for that condition with new networks.
    """
    learned = _learned(embedding_sets, scoring)
    only_the_aarn = learned["aarn", "symmetrical"] & ~learned["srn", "symmetrical"]
    return Finding(holds=only_the_aarn[PROBE], second_holds=only_the_aarn[PAPERS_MEASURE])


def _learned(embedding_sets: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
    """Whether length 1 was learned, with a row for each measure and a column for each architecture and embedding."""
    shortest = embedding_sets[embedding_sets["embedding_length"] == 1]
    judged = shortest.assign(learned=has_learned(shortest, scoring.criterion))
    return judged.pivot(index="measure", columns=["architecture", "embedding"], values="learned")


def find_in_sets(embedding_sets: pd.DataFrame, reber_sets: pd.DataFrame, scoring: Scoring, mastery: float) -> Tables:
    """`embedding_findings`: the claims above, with each set of networks as a replication."""
    this_module = __name__.removeprefix("seqknow.")
    thresholds = {"scoring": scoring, "mastery": mastery}
    found = find_in_replications([this_module], thresholds, embedding_sets=embedding_sets, reber_sets=reber_sets)
    return {"embedding_findings": found["replicated_findings"]}
