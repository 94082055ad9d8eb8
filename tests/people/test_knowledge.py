import numpy as np
import pytest
from scipy.stats import pearsonr

from seqknow.people.knowledge import correlate_distance, correlate_regular, rt_effects
from tests.biased_people import Biases, Habits
from tests.people.simulated import EVERYONE, SECOND_ORDER, SHIPPED, flagged_people, rows

FIRST_ORDER = {"cycle": "1324", "noise": 0.3}
GRAMMAR = {"first_order": "1324", "noise": 0.3}
LEARNERS = [{"effect": 0, "knowledge": 0}, {"effect": 60, "knowledge": 0.5}]
# Those who avoid reversals are also slow on them.
BIASED = [
    {"biases": Biases(reversal=0), "habits": Habits(reversal=1)},
    {"biases": Biases(reversal=80), "habits": Habits(reversal=0.05)},
]


def both(kinds, told=None):
    people = flagged_people(FIRST_ORDER, 0, kinds, judged_by=GRAMMAR)
    settings = EVERYONE | {"told": told, "late": SHIPPED.late}
    nearness = rows(correlate_distance(**people, **settings, distance=SHIPPED.distance, seed=0)).loc["nearness", ""]
    return nearness, rows(correlate_regular(**people, **settings)).loc["regular", ""]


def test_people_who_know_more_generate_nearer_the_grammar_and_have_larger_effects():
    assert all(found.low > 0.3 for found in both(LEARNERS))


def test_what_people_were_told_is_held_constant():
    assert all(found.low < 0 < found.high for found in both(LEARNERS, told="kind"))


def test_biases_that_go_together_in_both_tasks_give_no_correlation():
    assert all(found.low < 0 < found.high for found in both(BIASED))


def test_the_rt_effect_is_the_one_that_was_put_in_and_the_interval_is_scipys():
    people = flagged_people(SECOND_ORDER, 0, effect=40)
    flagged = people["flagged"]
    effects = rt_effects(flagged, SHIPPED.late, 4)
    late = flagged.query("task == 'rt' and block > 2 and regularity == 'regular'")
    assert effects.mean() == pytest.approx(100 * np.log(1 + 40 / late.rt).mean(), rel=0.1)

    labelled = flagged[flagged.task == "generation"].dropna(subset="regularity")
    regular = (labelled.regularity == "regular").groupby(labelled.subject).mean()
    expected = pearsonr(regular[effects.index], effects)
    found = rows(correlate_regular(**people, **EVERYONE, told=None, late=SHIPPED.late)).loc["regular", ""]
    assert [found.estimate, found.low, found.high] == pytest.approx([expected[0], *expected.confidence_interval()])
