"""R's answers on two public data sets, from their trials."""

import numpy as np
import pandas as pd
import pytest

from seqknow.stats.anova import anova


def stahl_trials(folder):
    trials = pd.read_csv(folder / "stahl2015_acquisition.csv.gz", low_memory=False)
    return trials.query("included_participant and material != 'No-learning' and trial > 1 and error == 0")


def stahl_rt_authors_filters(folder):
    return anova(stahl_trials(folder), "SRI", "id", "block", "material")


def stahl_rt_positive_3sd(folder):
    trials = stahl_trials(folder).query("SRI > 0")
    cells = trials.groupby(["id", "block"])["SRI"]
    near = (trials["SRI"] - cells.transform("mean")).abs() <= 3 * cells.transform("std")
    return anova(trials[near], "SRI", "id", "block", "material")


def stahl_generation(folder):
    trials = pd.read_csv(folder / "stahl2015_generation.csv.gz", low_memory=False)
    trials = trials.query("included_participant and trial > 2 and repetition == 0 and post_repetition == 0")
    return anova(trials, "correct_SOC", "id", "PD_instruction", ["material", "generation", "order"])


def nussenbaum_rt(folder):
    trials = pd.read_csv(folder / "nussenbaum_graph_learning.csv.gz", low_memory=False)
    trials = trials[trials["block"].isin(["learnblock1", "learnblock2"])]
    before = trials.groupby(["subject_id", "block"])["community"].shift()
    correct = trials["correct"].eq(True)
    accurate = correct.groupby(trials["subject_id"]).transform("mean") >= 0.75
    trials = trials.assign(crossing=trials["community"] != before)
    trials = trials[accurate & correct & (trials["rt"] > 200) & before.notna()]
    assert len(trials) == 59_503
    return anova(trials, "rt", "subject_id", ["block", "crossing"])


@pytest.mark.parametrize("analysis", [stahl_rt_authors_filters, stahl_rt_positive_3sd, stahl_generation, nussenbaum_rt])
def test_every_row_matches_r(analysis, shared):
    expected = pd.read_csv(shared / "data" / "expected_anova.csv", index_col="analysis").loc[analysis.__name__]
    result = analysis(shared / "data")
    assert list(result.univariate["term"]) == list(expected["term"])
    assert set(expected["n"]) == {result.n}
    columns = ["df1", "df2", "F", "gg_epsilon"]
    np.testing.assert_allclose(result.univariate[columns], expected[columns], rtol=0, atol=5.1e-7)  # six decimals
