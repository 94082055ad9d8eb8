import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.power import TTestPower

from seqknow.study.power.curve import fit_curves, with_interval
from seqknow.study.power.reliability import correlation_tests
from seqknow.study.power.settings import OtherMeasure
from seqknow.study.power.show import Answer
from seqknow.study.power.summary import summarise

SETTINGS = {
    "plan": {"pilot": False, "spread": None},
    "design": {"sessions": 1, "blocks_per_session": 6},
    "effects_ms": None,
    "reliability": 0.8,
    "alpha": 0.05,
}


def cell(significant, effect=1.0, size=4, blocks=6, practice=True, test="learning", runs=100, estimate=20.0):
    p = np.where(np.arange(runs) < significant, 0.01, 0.5) if significant is not None else np.full(runs, np.nan)
    place = {"effect": effect, "practice": practice, "low_end": False, "blocks": blocks, "size": size, "test": test}
    return pd.DataFrame({"replication": range(runs), **place, "estimate": estimate, "p": p, "partial_eta_sq": 0.5})


def summary(cells):
    tests = pd.concat(cells, ignore_index=True)
    samples = tests.drop(columns=["size", "estimate", "p", "partial_eta_sq"]).assign(test="learning")
    return summarise(tests, samples.assign(mean=20, variance=200, noise=100, trials=500), 0.05, 0.8, 0.8, None, None, 1)


def answer_to(counts, false_positives=5):
    """`counts` has the significant runs among 100, by size."""
    cells = [cell(count, size=size) for size, count in counts.items()]
    cells += [cell(false_positives, 0, size) for size in counts]
    tables = summary(cells)
    return Answer(tables["power"], tables["power_sizes"], tables["power_people"], SETTINGS)


def t_tests(d, sizes, replications, rng):
    """Whether each is significant, where the smaller samples are the first people of the largest."""
    scores = rng.normal(d, 1, (replications, max(sizes)))
    return np.column_stack([stats.ttest_1samp(scores[:, :size], 0, axis=1).pvalue < 0.05 for size in sizes])


@pytest.mark.parametrize(("d", "tolerance"), [(1.2, 0.1), (0.7, 0.07), (0.25, 0.3)], ids=["small", "inside", "beyond"])
def test_the_curve_gives_the_size_that_a_t_test_needs(d, tolerance):
    rng = np.random.default_rng(1)
    sizes = np.array([4, 8, 12, 16, 24])
    needed = fit_curves(t_tests(d, sizes, 3000, rng), sizes, 0.05, rng).needed(0.8)[0]
    assert needed == pytest.approx(np.ceil(TTestPower().solve_power(d, alpha=0.05, power=0.8)), rel=tolerance)


def test_the_interval_covers_the_true_size_although_the_sizes_share_people():
    rng = np.random.default_rng(2)
    sizes = np.array([20, 30, 40, 50, 60])
    truth = TTestPower().solve_power(0.45, alpha=0.05, power=0.8)
    covered = 0
    for _ in range(30):
        _, low, high = with_interval(fit_curves(t_tests(0.45, sizes, 60, rng), sizes, 0.05, rng).needed(0.8))
        covered += low <= np.ceil(truth) <= high
    assert covered >= 26


@given(st.lists(st.integers(0, 10), min_size=1, max_size=4))
def test_any_curve_rises(counts):
    significant = np.arange(10)[:, None] < np.array(counts)
    curves = fit_curves(significant, 4 * np.arange(1, len(counts) + 1), 0.05, np.random.default_rng(0))
    assert (np.diff(curves.power(np.arange(2, 100)), axis=1) > -1e-12).all()


def test_a_lucky_cell_is_not_recommended():
    assert answer_to({8: 40, 12: 81, 16: 66, 24: 84, 32: 93}).sizes["size"].item() > 16


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ({4: 100, 8: 100}, "**4 people**, the fewest that we tried"),
        ({8: 20, 16: 38, 24: 52}, "which is beyond the sizes that we tried"),
        ({8: 5, 16: 5, 24: 4}, "since power hardly rose"),
        ({4: 48, 6: 47, 8: 43, 16: 48}, "since power hardly rose"),  # it levels off
        ({8: None}, "too few people, trials or runs"),
    ],
)
def test_the_answer_says_how_far_the_grid_bears_it_out(counts, words):
    assert words in answer_to(counts).lines()


def test_the_answer_warns_of_false_positives_and_gives_the_trials_for_a_reliability():
    answer = answer_to({4: 50, 8: 90}, false_positives=30)
    assert "without learning, it is significant 30% of the time" in answer.lines()
    assert "inflates false positives" in answer.false_positives()
    assert "**about 2,000 tested trials** give a reliability of .80. This design’s 500 give .50." in answer.lines()
    assert "No rate lies above 5%" in answer_to({4: 50, 8: 90}).false_positives()


def test_the_cheapest_design_is_named():
    counts = {(4, 6): 45, (8, 6): 85, (4, 24): 99, (8, 24): 100}
    cells = [cell(count, 1, *place) for place, count in counts.items()] + [cell(5, 0, *place) for place in counts]
    assert summary(cells)["power_designs"][["size", "blocks", "reached"]].to_numpy().tolist() == [[8, 6, True]]


def test_a_test_that_could_not_be_made_is_not_significant():
    half_made = pd.concat([cell(50, runs=50), cell(None, runs=100)[50:]])
    power = summary([half_made, cell(None, effect=2), cell(5, 0)])["power"].query("effect > 0")
    assert power["power"].tolist() == pytest.approx([0.5, np.nan], nan_ok=True)


@pytest.mark.parametrize(("runs", "expected"), [(39, [np.nan, 0, 2 / 3]), (10, [np.nan] * 3)])
def test_a_fall_in_distance_is_ranked_among_those_without_learning(runs, expected):
    cells = [
        cell(None, 0, practice=False, test="distance", runs=runs, estimate=np.arange(runs)),
        cell(None, 0, test="distance", runs=3, estimate=[0, 20, 38]),  # a tie with the largest has p = 2 / 40
        cell(None, 1, test="distance", runs=3, estimate=[-99, 38.5, 99]),
    ]
    assert summary(cells)["power"]["power"].tolist() == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(("reliability", "power"), [(0, 0.05), (0.5, 0.8)])
def test_noise_weakens_a_correlation(reliability, power):
    """0.6 falls to 0.3 with reliabilities of 0.5, and by Fisher's z that takes 85 people."""
    tests = correlation_tests({}, reliability, OtherMeasure(r=0.6, reliability=0.5), [85], 2000, seed=1)
    assert (tests["p"] < 0.05).mean() == pytest.approx(power, abs=0.025)
