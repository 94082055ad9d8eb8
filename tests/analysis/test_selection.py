"""The trials and the measure that an analysis takes, against plain pandas."""

import numpy as np
import pytest

from seqknow.analysis.selection import measured, measured_with_notes
from seqknow.analysis.settings import Selection
from seqknow.errors import InputError
from tests.biased_people import MATERIALS, biased_people
from tests.study.samples import flag, study, written


def test_error_rates_get_errors_and_outliers_back(flagged):
    frame = measured(flagged, Selection(measure="error_rate", where="block > 1"))
    expected = flagged.query("task == 'rt' and trial > 1 and block > 1")
    assert frame.error_rate.tolist() == (100 * ~expected.correct).tolist()


def test_before_undoes_later_rules_but_lets_no_impossible_rt_in():
    trials = written(p="ABABA").assign(rt=[300, -5, 900, 400, np.nan], correct=[True, True, True, False, True])
    flagged = flag(trials, study(exclude=[{"rule": "errors"}, {"rule": "bounds", "max": 500}]))
    rts = [measured(flagged, Selection(before=step)).mean_rt.tolist() for step in (None, "bounds", "errors")]
    assert rts == [[300], [300, 900], [300, 900, 400]]
    with pytest.raises(InputError, match="Did you mean 'bounds'"):
        measured(flagged, Selection(before="bound"))


def test_a_numeric_column_is_a_measure_where_there_are_no_rts():
    flagged = flag(written(p="ABA").assign(rating=[1, 2, 3]), study(exclude=[{"rule": "first_trials"}]))
    assert measured(flagged, Selection(measure="rating")).rating.tolist() == [2, 3]


def two_sessions(**columns):
    """Blocks 1 to 3, and then 1 and 2 again."""
    trials = biased_people(MATERIALS["random"], seed=0, people=3, blocks=5, trials=4)
    trials = trials.assign(truth=trials.block, session=1 + trials.block // 4, block=(trials.block - 1) % 3 + 1)
    return flag(trials.assign(epoch=trials.block), study(conditions={"columns": columns}))


@pytest.mark.parametrize("unit", ["block", "epoch"])
def test_blocks_and_epochs_are_followed_through_sessions_of_unequal_length(unit):
    flagged = two_sessions()
    trials, notes = measured_with_notes(flagged, Selection(within=[unit, "stimulus"]))
    assert trials[unit].tolist() == flagged.truth.tolist()
    assert "counted through the sessions" in notes[0]


@pytest.mark.parametrize(
    ("selection", "columns"),
    [
        ({"within": ["block", "session"]}, {}),
        ({"within": ["block"], "where": "session == 2"}, {}),
        ({"within": ["block", "late"]}, {"late": "session > 1"}),
        ({"within": ["block"]}, {"block": "block"}),
    ],
)
def test_blocks_keep_their_numbers_where_the_config_deals_with_the_sessions(selection, columns):
    flagged = two_sessions(**columns)
    trials, notes = measured_with_notes(flagged, Selection(**selection))
    assert trials.block.tolist() == flagged.block[trials.index].tolist()
    assert notes == []
