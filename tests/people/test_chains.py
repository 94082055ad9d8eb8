from seqknow.people.chains import compare_with_chains
from tests.biased_people import Habits
from tests.people.simulated import EVERYONE, MODELS, RANDOM, SECOND_ORDER, flagged_people, rows


def compared(material, **options):
    people = flagged_people(material, 0, blocks=1, trials=10, **options)
    return rows(compare_with_chains(**people, **EVERYONE, models=MODELS, folds=3, seed=0)).loc["hmm"]


def test_the_hmm_loses_where_the_last_key_is_all_that_matters():
    assert compared(RANDOM, habits=Habits(reversal=1, spread=0)).high["first_order"] < 0


def test_a_habit_is_enough_to_beat_the_first_order_chain_but_not_the_longer_one():
    """So this analysis shows no learning, and the page draws none from it."""
    found = compared(RANDOM, habits=Habits(reversal=0.1, repeat=0.001, spread=0))
    assert found.low["first_order"] > 0.01
    assert found.high["third_order"] < 0


def test_knowledge_of_a_second_order_rule_beats_the_first_order_chain():
    assert compared(SECOND_ORDER, habits=Habits(reversal=1, spread=0), knowledge=0.7).low["first_order"] > 0.05
