"""Blocks that each session numbers afresh, or that count from 0."""

import pandas as pd
import pytest

from seqknow.analysis.curves.defaults import starter_factors
from seqknow.errors import InputError
from tests.study.samples import flag, study


def blocks(**sessions):
    rows = [(subject, session, block, 400.0) for subject in "ab" for session, own in sessions.items() for block in own]
    return pd.DataFrame(rows, columns=["subject", "session", "block", "rt"]).astype({"session": "category"})


@pytest.mark.parametrize("later", [[1, 2], [5, 6]])
def test_epochs_count_through_the_sessions(later):
    flagged = flag(blocks(pre=[1, 2, 3, 4], post=later), study(conditions={"blocks_per_epoch": 2}))
    assert flagged["epoch"].tolist() == [1, 1, 2, 2, 3, 3] * 2


def test_starters_never_pool_the_blocks_of_different_sessions():
    assert starter_factors(blocks(pre=[1, 2], post=[1, 2]))["within"] == ["block", "session"]
    assert starter_factors(blocks(pre=[1, 2, 3], post=[1, 2]))["within"] == ["session"]
    assert starter_factors(blocks(pre=[1, 2, 3], post=[4, 5]))["within"] == ["block"]


def test_random_blocks_are_not_applied_to_another_numbering():
    design = {"sessions": 2, "blocks_per_session": 2, "trials": 9, "random_blocks": [3], "groups": {"g": {"size": 2}}}
    own = study(material={"cycle": "ABCD"}, design=design)
    for first, second, cause in ([1, 2], [1, 2], "afresh"), ([0, 1], [2, 3], "from 0"):
        with pytest.raises(InputError, match=cause):
            flag(blocks(pre=first, post=second), own)
    assert flag(blocks(pre=[0, 1, 2], post=[3, 4]), own).query("sequence == 'random'")["block"].tolist() == [3, 3]
