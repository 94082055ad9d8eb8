import numpy as np
import pytest

from seqknow.people.prediction import jackknife_half_width, predict_rt
from seqknow.stats.intervals import mean_interval
from tests.people.simulated import EVERYONE, MODELS, PREDICTION, SECOND_ORDER, SHIPPED, flagged_people, rows


def predicted(seed, **options):
    people = flagged_people(SECOND_ORDER, seed, **options)
    return rows(predict_rt(**people, **EVERYONE, late=SHIPPED.late, models=MODELS, prediction=PREDICTION, seed=seed))


def test_the_jackknife_of_a_mean_is_its_t_interval():
    values = np.random.default_rng(0).normal(size=12)
    mean, _, high = mean_interval(values)
    replicates = [np.delete(values, left_out).mean() for left_out in range(12)]
    assert jackknife_half_width(replicates) == pytest.approx(high - mean)


@pytest.mark.parametrize("seed", range(3))
def test_no_model_predicts_the_rts_of_people_who_have_only_biases(seed):
    """They are slow on reversals and seldom generate one, which makes a correlation unless it is controlled."""
    assert (predicted(seed).low < 0).all()


def test_an_hmm_beats_pairs_where_people_know_a_second_order_rule():
    found = predicted(0, effect=40, knowledge=0.6)
    assert found.low["hmm", ""] > 0.3
    assert found.low["triples", ""] > 0.5
    assert found.low["hmm", "pairs"] > 0
