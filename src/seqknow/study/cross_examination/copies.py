"""Whether the same person is in the data twice."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from seqknow.errors import listing
from seqknow.study.cross_examination.evidence import Doubt, Evidence
from seqknow.symbols import label
from seqknow.trials.schema import positions

OPENING = 16  # RTs that tell a block from every other. A copy that was saved early has the same ones
TWICE = "A file is there twice under two names, or was saved twice. Remove one, or narrow `data.files`."


def examine_copies(evidence: Evidence, examined: np.ndarray) -> Iterator[Doubt]:
    blocks = evidence.blocks
    has_rts = evidence.timed.any()
    fingerprints = _by_rts(evidence, examined) if has_rts else _by_responses(evidence, examined)
    copies = fingerprints[fingerprints.duplicated(keep=False)]
    doubtful = np.isin(np.arange(len(blocks)), copies.index)
    if not has_rts:
        doubtful = np.isin(blocks.person, blocks.person[doubtful])
    if doubtful.any():
        twins = copies.index[copies == copies.iloc[0]]
        one, other = map(evidence.trial_named, blocks.first_rows[twins[:2]])
        yield Doubt(doubtful, f"The same data occur twice, as from {one} and from {other}.", TWICE)

    ids = blocks.first_trials["subject"][(blocks.total(examined) > 0) & ~doubtful].map(label).astype(str)
    people = ids.drop_duplicates()
    alike = people[people.map(_plain_id).duplicated(keep=False)]
    if len(alike):
        yield Doubt(
            np.isin(np.arange(len(blocks)), ids.index[ids.isin(alike)]),
            f"The ids {listing(map(repr, alike))} differ only in zeros, letter case or the number of a copy.",
            "One person has two files, perhaps after a false start. Remove one, or write the ids alike.",
        )


def _plain_id(subject: str) -> str:
    """'P02 (1)' is 'p2'."""
    without_copy_number = re.sub(r"\s*\(\d+\)$", "", subject)
    return re.sub(r"(?<![\d.])0+(?=\d)", "", without_copy_number).casefold()


def _by_rts(evidence: Evidence, examined: np.ndarray) -> pd.Series:
    """A fingerprint of each block that opens with irregular RTs. Saving a file again may round them."""
    rows = np.flatnonzero(examined & evidence.timed)
    block = evidence.blocks.of_trial[rows]
    place = positions(np.diff(block, prepend=-1) != 0)
    opening = pd.DataFrame({"block": block, "place": place, "rt": np.round(evidence.rt[rows])})[place < OPENING]
    steps = opening.groupby("block")["rt"].diff()
    is_varied = steps.groupby(opening["block"]).nunique() >= OPENING / 2
    return _fingerprints(opening[["place", "rt"]], opening["block"])[is_varied]


def _by_responses(evidence: Evidence, examined: np.ndarray) -> pd.Series:
    """Without RTs, a person's first block has the fingerprint of all their responses.

    People who make no errors, or who generate a short cycle, may be alike without being one, and have none.
    """
    stimulus, response = evidence.symbols
    blocks = evidence.blocks
    person = blocks.person[blocks.of_trial]
    place = positions(np.diff(person, prepend=-1) != 0)
    trials = pd.DataFrame({"place": place, "stimulus": stimulus, "response": response, "wrong": evidence.wrong})
    by_person = _fingerprints(trials[examined], pd.Series(person)[examined])

    rows_of = trials.groupby(person).indices
    telling = []
    for candidate in by_person.index[by_person.duplicated(keep=False)]:
        rows = rows_of[candidate]
        generated = response[rows][evidence.generation[rows]]
        stretches = {tuple(generated[start : start + 8]) for start in range(len(generated) - 7)}
        if len(stretches) >= 2 * OPENING or (evidence.wrong[rows] & ~evidence.generation[rows]).sum() >= 5:
            telling.append(candidate)
    first_blocks = pd.Series(np.arange(len(blocks))).groupby(blocks.person).first()
    return pd.Series(by_person[telling].to_numpy(), first_blocks[telling].to_numpy())


def _fingerprints(rows: pd.DataFrame, owners: pd.Series) -> pd.Series:
    return pd.util.hash_pandas_object(rows, index=False).groupby(owners).sum()
