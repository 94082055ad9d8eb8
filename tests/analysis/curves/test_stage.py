"""Learning curves, against plain pandas."""

import numpy as np
import pytest
from scipy import stats

from seqknow.analysis.curves.stage import learning_curves
from seqknow.errors import InputError
from tests.biased_people import MATERIALS, biased_people
from tests.study.samples import flag, simulated, study


def test_curves(flagged, kept):
    config = study(curves={"rt": {"measure": "median_rt", "between": ["group"]}})
    curves = learning_curves(flagged, config.curves)["curves"]
    for group, trials in kept.groupby("group"):
        cells = trials.pivot_table("rt", "subject", "block", aggfunc="median")
        residuals = cells.sub(cells.mean(axis=1), axis=0) - cells.mean() + cells.stack().mean()
        half_width = stats.t.ppf(0.975, 10) * np.sqrt((residuals**2).sum().sum() / 10 / 6)
        assert curves["mean"][curves.group == group].tolist() == pytest.approx(cells.mean().tolist())
        assert curves.half_width[curves.group == group].tolist() == pytest.approx([half_width] * 3)


@pytest.mark.filterwarnings("ignore:Left out")
def test_a_curve_names_whom_it_drops():
    trials = simulated()
    config = study(curves={"rt": {"between": ["group"]}})
    tables = learning_curves(flag(trials.query("subject != '3' or block != 2"), config), config.curves)
    assert tables["curve_samples"][["n", "dropped"]].to_numpy().tolist() == [[11, "3"]]
    assert tables["curves"].groupby("group").n.first().sum() == 11


def five_blocks():
    return biased_people(MATERIALS["random"], seed=0, people=12, blocks=5, trials=10)


def curve(trials, **settings):
    config = study(curves={"rt": settings})
    return learning_curves(flag(trials, config), config.curves)


def test_one_persons_extra_block_removes_nobody():
    trials = five_blocks()
    tables = curve(trials.query("block < 5 or subject == '7'"))
    expected = trials.query("block < 5").groupby("block").rt.mean()
    assert tables["curves"]["mean"].tolist() == pytest.approx(expected.tolist())
    assert tables["curve_samples"][["n", "dropped"]].to_numpy().tolist() == [[12, ""]]
    assert "'block' = '5' (1 of 12)" in tables["curve_notes"].note.item()


def test_a_small_group_keeps_the_blocks_that_only_it_did():
    trials = five_blocks().assign(group=lambda rows: np.where(rows.subject.astype(int) <= 3, "long", "short"))
    tables = curve(trials.query("block < 4 or group == 'long' or subject == '9'"), between=["group"])
    assert tables["curves"].groupby("group").n.agg(list).to_dict() == {"long": [3] * 5, "short": [9] * 3}


def test_a_factor_between_people_is_not_taken_for_an_extra_block():
    with pytest.raises(InputError, match="between-subject factor listed as within"):
        curve(five_blocks().assign(older=lambda rows: rows.subject.astype(int) > 8), within=["older"])


@pytest.mark.parametrize("curves", [{}, {"rt": {}}])
def test_the_default_curve_follows_blocks_through_the_sessions(curves):
    trials = five_blocks()
    restarted = trials.assign(session=1 + trials.block // 4, block=(trials.block - 1) % 3 + 1)
    config = study(curves=curves)
    means = learning_curves(flag(restarted, config), config.curves)["curves"].query("curve != 'Errors'")
    assert means.set_index("block")["mean"].to_dict() == pytest.approx(trials.groupby("block").rt.mean().to_dict())


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize("within", [["block"], []])
def test_between_subject_intervals_are_each_points_own(within):
    trials = five_blocks().assign(group=lambda rows: rows.subject.astype(int) % 2).query("subject != '3' or block != 2")
    points = curve(trials, within=within, between=["group"], intervals="between", confidence=0.9)["curves"]
    complete = trials.query("subject != '3'") if within else trials
    people = complete.groupby(["group", *within, "subject"], observed=True).rt.mean().groupby(["group", *within])
    expected = people.agg(lambda rts: stats.ttest_1samp(rts, 0).confidence_interval(0.9).high - rts.mean())
    assert points.half_width.tolist() == pytest.approx(expected.tolist())
