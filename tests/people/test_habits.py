import numpy as np
import pandas as pd
import pytest

from seqknow.people.habits import estimate_habits, fit_choices
from seqknow.study.simulate import simulate
from tests.biased_people import Habits
from tests.people.simulated import EVERYONE, SECOND_ORDER, flagged_people, rows
from tests.study.samples import flag, study


def estimated(flagged, material):
    found = rows(estimate_habits(flagged, material, **EVERYONE))
    return found.estimate["reversal_odds", ""], found.estimate["fresh_odds", ""]


def six_key_people(reversal, fresh, knowledge, seed=0):
    """They see a noisy cycle, and then generate. `knowledge` is their odds of the cycle's next key."""
    rng = np.random.default_rng(seed)
    trials = []
    for subject in range(60):
        shown = rng.choice(range(1, 6), 200, p=[0.6, 0.1, 0.1, 0.1, 0.1]).cumsum() % 6
        trials += [(subject, "rt", key, key) for key in shown]
        keys = [0, 2, 4]
        for _ in range(120):
            odds = np.full(6, float(fresh))
            odds[keys[-3]] = 1
            odds[keys[-2]] = reversal
            odds[keys[-1]] = 0
            odds[(keys[-1] + 1) % 6] *= knowledge
            keys.append(rng.choice(6, p=odds / odds.sum()))
        trials += [(subject, "generation", 0, key) for key in keys]
    config = study(material={"random": "012345"})
    return flag(pd.DataFrame(trials, columns=["subject", "task", "stimulus", "response"]), config), config.material


@pytest.mark.parametrize(("reversal", "fresh", "knowledge"), [(0.25, 2.5, 1), (0.5, 1.5, 4), (1, 1, 6)])
def test_known_habits_are_found_whatever_people_know(reversal, fresh, knowledge):
    assert estimated(*six_key_people(reversal, fresh, knowledge)) == pytest.approx((reversal, fresh), rel=0.2)


def test_biased_people_who_have_only_one_of_the_habits():
    people = flagged_people(SECOND_ORDER, 0, people=60, blocks=1, habits=Habits(reversal=0.4, keys=(2, 1, 1, 0.7)))
    assert estimated(**people) == pytest.approx((0.4, 1), rel=0.2)


def test_these_are_the_habits_of_our_own_participants():
    generation = {"runs": 2, "trials": 160, "length": [80, 80], "rt_length": [40, 40]}
    config = study(
        material={"random": "123456"},
        design={"blocks_per_session": 1, "trials": 120, "groups": {"all": {"size": 60, "generation": generation}}},
        participants={"learner": "none", "reversal_odds": 0.3, "fresh_odds": 2},
    )
    trials = simulate(config.material, config.design, config.participants, 1)["trials"]
    assert estimated(flag(trials, config), config.material) == pytest.approx((0.3, 2), rel=0.2)


@pytest.mark.parametrize("first", [0, 3, 10])
def test_between_two_keys_firths_correction_adds_half_a_choice_to_each(first):
    marks = np.tile([[1.0], [0.0]], (10, 1, 1))
    chosen = np.array([[True, False]] * first + [[False, True]] * (10 - first))
    (log_odds,) = fit_choices(marks, chosen, np.ones((10, 2), bool))
    assert np.exp(log_odds) == pytest.approx((first + 0.5) / (10 - first + 0.5), rel=1e-4)
