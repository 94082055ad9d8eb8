import numpy as np
import pytest

from seqknow.errors import InputError
from seqknow.papers.config import load_config
from seqknow.papers.recovery.stage import delays, recover_learners
from tests.biased_people import MATERIALS, biased_people


def check_with(**changes):
    return load_config(changes={"robustness": {"recovery": changes}})[0].robustness.recovery


def test_a_strong_learner_is_recovered_and_nobody_gains_from_non_learners():
    check = check_with(people=6, materials={"First order": None, "ASRT": None}, strengths=[1])
    two = {name: check.learners[name] for name in ("ngram", "lag_buffer")}
    tables = recover_learners(check.model_copy(update={"learners": two}), seed=0)
    wins = tables["recovery_wins"]
    assert wins.source.tolist() == wins.winner.tolist() == ["ngram", "lag_buffer"]
    assert (wins.people == 6).all() and (wins.right >= 4).all()
    assert (tables["recovery_gains"].query("source == 'none'").low < 0).tolist() == [True] * 3


def test_the_biases_are_those_of_the_config():
    trials = biased_people(MATERIALS["random"], 0, people=1, blocks=1)
    biases = check_with(biases={"reversal": 7, "repeat": -3, "key_sd": 0}).biases
    is_repeat = trials.stimulus == trials.stimulus.shift(1)
    is_reversal = trials.stimulus == trials.stimulus.shift(2)
    np.testing.assert_array_equal(delays(trials, biases, 0), np.select([is_repeat, is_reversal], [-3, 7]))


def test_a_learners_mistaken_setting_is_refused():
    with pytest.raises(InputError, match=r"learners\.ngram: unknown key 'forget'"):
        check_with(learners={"ngram": {"forget": 0.1}})
