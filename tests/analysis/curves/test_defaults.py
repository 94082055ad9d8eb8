"""The factors that are chosen where a config names none."""

import pandas as pd
import pytest

from seqknow.analysis.curves.defaults import starter_factors
from tests.biased_people import MATERIALS, biased_people
from tests.study.samples import flag, simulated, study


def test_starters_use_only_factors_that_people_have_throughout():
    material = MATERIALS["second_order"]
    flagged = flag(biased_people(material, seed=0, people=6), study(material=material))
    assert starter_factors(flagged) == {"within": ["block", "regularity"], "between": []}
    assert starter_factors(flagged.query("block < 4 or subject == '1'"))["within"] == ["block", "regularity"]
    assert starter_factors(flagged.query("block < 4 or subject != '1'"))["within"] == ["block", "regularity"]
    assert starter_factors(flagged.query("block == 1"))["within"] == ["regularity"]
    assert starter_factors(flagged.query("block == 1 or regularity == 'regular'"))["within"] == ["block"]
    only_reversals = flagged.query("regularity == 'regular' or regularity_confound == 'reversal'")
    assert starter_factors(only_reversals)["within"] == ["block"]


def test_groups_are_compared_where_there_are_several():
    trials = simulated()
    assert starter_factors(trials) == {"within": ["block"], "between": ["group"]}
    assert starter_factors(trials.query("block == 1 and group == 'old'")) == {"within": [], "between": []}


@pytest.mark.parametrize(
    ("pre", "post", "within"),
    [("AB", "AB", ["block", "session"]), ("ABC", "AB", ["session"]), ("AB", "CD", ["block"]), ([1, 2], [1], ["block"])],
)
def test_named_blocks_of_different_sessions_are_never_pooled(pre, post, within):
    places = [("pre", block) for block in pre] + [("post", block) for block in post]
    rows = [(subject, *place, 400.0) for subject in "ab" for place in places]
    assert starter_factors(pd.DataFrame(rows, columns=["subject", "session", "block", "rt"]))["within"] == within
