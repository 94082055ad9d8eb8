"""A score of regular responses, less what each person's own habits would earn.

People who have learned nothing avoid repeats and reversals, and most rules call for neither. So they beat the chance
of a guesser with equal odds.
"""

import numpy as np
import pandas as pd

from seqknow.analysis.generation.data_sets import in_symbols
from seqknow.analysis.generation.habits import situations_of
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.generation_accuracy.stage import ROUNDING, Guessers, regular_responses
from seqknow.analysis.scores.scoring import Score
from seqknow.analysis.trial_labels import seen_codes
from seqknow.material import Material


def above_habits(flagged: pd.DataFrame, score: Score, material: Material) -> np.ndarray:
    """The score as people x cells, with each response counted as far as it beats the chance of a guesser.

    The guesser has the habits that the person showed in that cell and condition, since an instruction may change them.
    """
    scored = flagged.index.get_indexer(score.trials.index)
    is_scored = np.isin(np.arange(len(flagged)), scored)
    guesser_of = np.full(len(flagged), -1)
    guesser_of[scored] = score.trials.groupby(["person", "cell", "condition"]).ngroup()

    flagged, symbols = in_symbols(flagged, material)
    size = len(symbols)
    situations = situations_of(flagged, size)._replace(person=guesser_of)
    guessers = Guessers(situations, seen_codes(flagged, size), size, avoid=None)
    responses = regular_responses(flagged, is_scored, material, GenerationSettings(cue=False), guessers)

    gains = np.full(len(flagged), np.nan)
    for rows, hits, chance in responses.values():
        totals = np.bincount(guesser_of[rows], hits - chance)
        is_rounding = np.abs(totals[guesser_of[rows]]) < ROUNDING
        gains[rows] = np.where(is_rounding, 0, 100 * (hits - chance))
    return score.computed_from(gains[scored])
