"""The stage that tries the grammar's own probability as a predictor of the RTs in the printed Table 1."""

import pandas as pd

from seqknow.analysis.ngrams.counts import Ngrams
from seqknow.design.stimuli import grammar_of
from seqknow.material import Material
from seqknow.stats.correlations import compare_predictors
from seqknow.tables import Tables


def predict_printed_rts(published_table1: pd.DataFrame, material: Material) -> Tables:
    """`habits_table1` is the printed table with the `grammar`'s probability of each quadruple's last symbol.

    `habits_predictors` has a row for each printed predictor: its `r` with RT, the grammar's, and the two-sided Williams
    test of their difference.
    """
    legal = Ngrams.of(grammar_of(material), 4)
    probability = pd.Series(legal.probability, legal.names)
    table = published_table1.assign(grammar=published_table1["quad"].map(probability))
    rows = []
    for predictor in ("trans", "gen"):
        by_grammar, by_predictor, _, test = compare_predictors(table["rt"], table["grammar"], table[predictor])
        rows.append((predictor, by_predictor.r, by_grammar.r, test.statistic, test.df, test.p_two_sided))
    predictors = pd.DataFrame(rows, columns=["predictor", "r", "r_grammar", "t", "df", "p"])
    return {"habits_table1": table, "habits_predictors": predictors}
