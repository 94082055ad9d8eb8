"""The columns that a config adds to the trials."""

import numpy as np
import pandas as pd
import pytest

from seqknow.errors import InputError
from tests.biased_people import MATERIALS, biased_people
from tests.study.samples import ARCS, design, flag, study, written

MATERIAL = {"arcs": ARCS}


def test_probabilities_regularity_and_conditions():
    config = study(
        material={"cycle": "ABC", "noise": 0.2, "avoid": []},
        conditions={"blocks_per_epoch": 2, "columns": {"late": "epoch > 1", "after": "late and lag(stimulus) == 'A'"}},
    )
    flagged = flag(written(p="ABCABCABCABCABCABCBBC A AB"), config)
    assert flagged.probability[16:20].tolist() == pytest.approx([0.8, 0.8, 0.1, 0.8], abs=1e-3)
    assert flagged.regularity[17:20].tolist() == ["regular", "irregular", "regular"]
    assert flagged.regularity[flagged.run_trial == 1].isna().all()
    assert flagged.epoch.tolist() == [1] * 22 + [2] * 2
    assert flagged.after.fillna(False).tolist() == [False] * 23 + [True]


def test_a_design_labels_sessions_and_random_blocks():
    plan = design(blocks=1) | {"sessions": 2, "random_blocks": [2]}
    flagged = flag(written(p="AD BC"), study(material=MATERIAL, design=plan))
    assert flagged.session.tolist() == [1, 1, 2, 2]
    assert flagged.sequence.tolist() == ["grammatical"] * 2 + ["random"] * 2


def test_epochs_pass_over_a_named_block_of_generation_only():
    config = study(conditions={"blocks_per_epoch": 2})
    trials = written(p="A B C ab").assign(block=pd.Categorical(["1", "2", "3", "test", "test"]))
    np.testing.assert_array_equal(flag(trials, config).epoch, [1, 1, 2, np.nan, np.nan])
    with pytest.raises(InputError, match="holds numbers"):
        flag(trials.assign(task="rt"), config)


def test_the_alphabet_is_the_grammars_even_where_a_symbol_never_occurs():
    flagged = flag(written(p="BCbcx"), study(material=MATERIAL))
    assert list(flagged.response.cat.categories) == ["A", "B", "C", "D", "X"]


def blocks(**sessions):
    rows = [
        (subject, session, block, 400.0)
        for subject in "ab"
        for session, numbers in sessions.items()
        for block in numbers
    ]
    return pd.DataFrame(rows, columns=["subject", "session", "block", "rt"]).astype({"session": "category"})


@pytest.mark.parametrize("later", [[1, 2], [5, 6]])
def test_epochs_count_through_the_sessions(later):
    flagged = flag(blocks(pre=[1, 2, 3, 4], post=later), study(conditions={"blocks_per_epoch": 2}))
    assert flagged["epoch"].tolist() == [1, 1, 2, 2, 3, 3] * 2


def test_random_blocks_are_not_applied_to_another_numbering():
    design = {"sessions": 2, "blocks_per_session": 2, "trials": 9, "random_blocks": [3], "groups": {"g": {"size": 2}}}
    config = study(material={"cycle": "ABCD"}, design=design)
    for first, second, cause in ([1, 2], [1, 2], "afresh"), ([0, 1], [2, 3], "from 0"):
        with pytest.raises(InputError, match=cause):
            flag(blocks(pre=first, post=second), config)
    assert flag(blocks(pre=[0, 1, 2], post=[3, 4]), config).query("sequence == 'random'")["block"].tolist() == [3, 3]


def test_named_sessions_keep_their_order_though_the_first_person_missed_one():
    trials = blocks(pre=[1, 2, 3], post=[1, 2]).query("subject == 'b' or session == 'post'")
    assert flag(trials, study())["running_block"].tolist() == [4, 5, 1, 2, 3, 4, 5]


def labelled(material, **options):
    return flag(biased_people(material, seed=0, people=6, **options), study(material=material))


def test_trained_triplets_are_the_regular_trials_of_a_random_block():
    flagged = labelled({"second_order": "121342314324"}, random_blocks=[4]).query("block == 4 and trial > 2")
    assert ((flagged.regularity == "regular") == flagged.was_learnable).all()
    assert flagged.was_learnable.mean() == pytest.approx(1 / 3, abs=0.05)


@pytest.mark.parametrize("warm_up", [0, 1, 5, 10])
def test_an_asrts_regular_trials_are_its_pattern_trials(warm_up):
    flagged = labelled(MATERIALS["asrt"], trials=85, warm_up=warm_up, random_blocks=[2]).query("trial > 1")
    agrees = (flagged.regularity == "regular") == flagged.was_due
    assert agrees[flagged.trial > warm_up].all()
    assert agrees.mean() > 0.99  # the end of a warm-up may follow the pattern by chance
    assert ((flagged.triplet == "high") == flagged.was_learnable)[flagged.trial > 2].all()


def test_an_asrt_is_followed_past_a_lost_row():
    trials = biased_people(MATERIALS["asrt"], seed=0, people=2).query("trial != 60")
    flagged = flag(trials, study(material=MATERIALS["asrt"])).query("1 < trial < 50 or trial > 70")
    assert ((flagged.regularity == "regular") == flagged.was_due).all()


@pytest.mark.parametrize("cycle", ["1324", "121342314324", "135264"])
def test_a_noisy_cycles_irregular_trials_are_its_deviants(cycle):
    flagged = labelled({"cycle": cycle, "noise": 0.15}).query("trial > 1")
    assert ((flagged.regularity == "regular") == flagged.was_due).mean() > 0.998


def test_a_noisy_cycles_random_block_goes_by_the_last_symbols():
    flagged = labelled(MATERIALS["noisy_cycle"], random_blocks=[4]).query("block == 4 and trial > 2")
    assert ((flagged.regularity == "regular") == flagged.was_learnable).mean() > 0.98
