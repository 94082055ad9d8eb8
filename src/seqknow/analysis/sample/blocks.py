"""Each person's blocks, and the one test by which a block is found to be out of the ordinary."""

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from seqknow.trials.levels import cell_codes
from seqknow.trials.schema import changes

# A study has thousands of blocks and several checks, and none of them may stop it by chance.
BEYOND_CHANCE = 1e-7

Shares = float | np.ndarray  # one for all blocks, or one for each


class Blocks:
    """A study's blocks, person by person. A person or a session without a column `block` is one block."""

    def __init__(self, trials: pd.DataFrame) -> None:
        starts = changes(trials, ["subject", "session", "block"])
        self.of_trial = np.cumsum(starts) - 1
        self.first_rows = np.flatnonzero(starts)
        self.first_trials = trials[starts].reset_index(drop=True)
        self.person = self.sharing("subject")
        self.sitting = self.sharing("subject", "session")
        self.place = self.sharing("session", "block")
        self.everyone = self.sharing()

    def __len__(self) -> int:
        return len(self.first_trials)

    def sharing(self, *columns: str) -> np.ndarray:
        """A code for each block, which is the same for blocks that agree in those of `columns` that the trials have."""
        return cell_codes(self.first_trials, [name for name in columns if name in self.first_trials])[0]

    def total(self, values: np.ndarray) -> np.ndarray:
        """For each block, the sum over its trials."""
        return np.add.reduceat(values, self.first_rows)

    def mostly(self, hit: np.ndarray, among: np.ndarray, *, limit: Shares, ordinary: Shares) -> np.ndarray:
        """The blocks in which `hit` holds on a share `limit` or more of the trials `among`, and not by chance.

        A block may be too short to show that. So it is also judged with the person's other blocks, with the same block
        of other people, and with the whole study, if most of those are like it. `ordinary` is the most that the share
        could be in clean data.
        """
        hits = self.total(hit & among)
        trials = self.total(among)
        is_high = (trials > 0) & (hits >= limit * trials)
        found = np.zeros(len(self), bool)
        for pool in np.arange(len(self)), self.person, self.place, self.everyone:
            # What has been found is left out, or it would cast doubt on blocks that are high by chance.
            open_hits = np.where(found, 0, hits)
            open_trials = np.where(found, 0, trials)
            sums = [open_hits, open_trials, limit * open_trials, ordinary * open_trials]
            is_certain = beyond_chance(*(pooled(values, pool) for values in sums))
            found |= is_high & is_certain & _are_most(is_high, open_trials, pool)

        # Where most of a person's blocks were found, so is one that falls just short but is like the rest.
        persons_share = share_of(pooled(hits, self.person), pooled(trials, self.person))
        is_like_the_rest = (trials > 0) & (share_of(hits, trials) >= 0.8 * persons_share)
        return found | (is_like_the_rest & _are_most(found, trials, self.person))


def _are_most(chosen: np.ndarray, trials: np.ndarray, pool: np.ndarray) -> np.ndarray:
    """For each block, whether the `chosen` blocks hold clearly more than half of the trials of its pool."""
    return pooled(np.where(chosen, trials, 0), pool) > 0.6 * pooled(trials, pool)


def pooled(values: np.ndarray, pool: np.ndarray) -> np.ndarray:
    """For each of `values`, the sum of all those that have the same code in `pool`."""
    return np.bincount(pool, values)[pool]


def share_of(hits: np.ndarray, trials: np.ndarray) -> np.ndarray:
    """It is 0 where there are no trials."""
    return hits / np.maximum(trials, 1)


def beyond_chance(hits: np.ndarray, trials: np.ndarray, least: np.ndarray, ordinary: np.ndarray) -> np.ndarray:
    """Whether there are `least` hits or more, and more than chance explains where `ordinary` hits are expected."""
    enough = (hits > 0) & (hits >= least)
    chance = np.ones(len(hits))
    chance[enough] = bdtrc(hits[enough] - 1, trials[enough].astype(int), share_of(ordinary, trials)[enough])
    return chance < BEYOND_CHANCE
