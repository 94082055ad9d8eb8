"""What each independent set of networks says about the earlier studies of embeddings that the paper cites."""

import pandas as pd

from seqknow.papers.claims import Finding, claim, find_in_replications
from seqknow.papers.cleeremans1997.advantage import at_length_1
from seqknow.papers.cleeremans1997.settings import Scoring
from seqknow.tables import Tables


@claim("cd.cited.ss1991.srn")
def srn_masters_only_asymmetrical_reber_strings(reber_sets: pd.DataFrame, mastery: float) -> Finding:
    """On neutral strings of the embedded Reber grammar, a set of SRNs picks the right tail more often than the mastery
    level (60% by default) after asymmetrical training, and not after symmetrical training. This is a loose check: the
    length of training is recalled, and was raised after a shorter one had failed.
    """
    percent_right = reber_sets.groupby("embedding")["percent"].mean()
    masters = percent_right > mastery
    return Finding(holds=masters["branches"] and not masters["symmetrical"])


@claim("cd.cited.c1993.srn")
def srn_learns_only_asymmetrical_embeddings(embedding_sets: pd.DataFrame, scoring: Scoring) -> Finding:
    """On neutral embeddings of length 1, the SRNs' frozen probe exceeds the criterion (1 point by default) after
    asymmetrical training, and not after symmetrical training. The degree of asymmetry is our choice.
    """
    learns = at_length_1(embedding_sets, "architecture", "embedding")["advantage"] > scoring.criterion
    return Finding(holds=learns["srn", "asymmetrical"] and not learns["srn", "symmetrical"])


@claim("cd.aarn.c1993")
def aarn_learns_the_symmetrical_embeddings_that_the_srn_cannot(
    embedding_sets: pd.DataFrame, scoring: Scoring
) -> Finding:
    """After symmetrical training, the frozen probe at length 1 exceeds the criterion for AARNs and not for SRNs."""
    learns = at_length_1(embedding_sets, "architecture", "embedding")["advantage"] > scoring.criterion
    return Finding(holds=learns["aarn", "symmetrical"] and not learns["srn", "symmetrical"])


def find_in_sets(embedding_sets: pd.DataFrame, reber_sets: pd.DataFrame, scoring: Scoring, mastery: float) -> Tables:
    """`embedding_findings`: the claims above, with each set of networks as a replication."""
    this_module = __name__.removeprefix("seqknow.")
    thresholds = {"scoring": scoring, "mastery": mastery}
    found = find_in_replications([this_module], thresholds, embedding_sets=embedding_sets, reber_sets=reber_sets)
    return {"embedding_findings": found["replicated_findings"]}
