import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from seqknow.analysis.generation.habits import equal_odds, fit_habits, guessed_by_habit, situations_of
from tests.analysis.generation.test_runs import in_symbols, only_set
from tests.biased_people import Habits, generate
from tests.study.samples import written


def generated(*sequences):
    """The data set and the situations of people who each generated one sequence of codes."""
    people = {f"p{person}": "".join("abcd"[code] for code in codes) for person, codes in enumerate(sequences)}
    trials = written(**people)
    data = only_set(trials)
    return data, situations_of(in_symbols(trials), 4).at(data.rows)


def test_a_persons_habits_are_those_of_a_poisson_regression():
    first, second = generate(4, (2, 1, 80), Habits(0.5, 1.5, spread=0.5), np.random.default_rng(1))[:, 0]
    data, situations = generated(first, second)
    found = fit_habits(situations, data.codes, 4).probabilities(situations)[80:]

    choices = []
    for trial, code in enumerate(second):
        before, last = [-1, -1, *second[:trial]][-2:]
        for key in range(4):
            choices.append((trial, key, f"{key == last} {key == before}", int(key == code)))
    frame = pd.DataFrame(choices, columns=["trial", "key", "move", "chosen"])
    # With a term for each trial, this is the multinomial model of that trial's choice.
    fit = smf.poisson("chosen ~ C(trial) + C(key) + move", frame).fit(disp=False)
    np.testing.assert_allclose(found.ravel(), fit.predict(), atol=1e-5)


def test_guessers_have_the_habits_of_their_own_participant():
    rng = np.random.default_rng(0)
    never_repeats = generate(4, (1, 1, 5000), Habits(0.2, 0, keys=(3, 1, 1, 1), spread=0), rng).ravel()
    often_repeats = generate(4, (1, 1, 5000), Habits(1, 3, spread=0), rng).ravel()
    data, situations = generated(never_repeats, often_repeats)
    guess = guessed_by_habit(data, situations, fit_habits(situations, data.codes, 4), 1)

    def rates(codes):
        return [np.mean(codes == 0), np.mean(codes[1:] == codes[:-1]), np.mean(codes[2:] == codes[:-2])]

    assert rates(guess.codes[:5000]) == pytest.approx(rates(never_repeats), abs=0.025)
    assert rates(guess.codes[5000:]) == pytest.approx(rates(often_repeats), abs=0.025)
    assert rates(guess.codes[:5000])[1] == 0
    assert np.mean(guess.codes == data.codes) < 0.35


@pytest.mark.parametrize(
    ("avoid", "expected"),
    [
        ([], [[1 / 4] * 4, [1 / 4] * 4, [1 / 4] * 4]),
        (["repeats"], [[1 / 3, 0, 1 / 3, 1 / 3], [1 / 3, 1 / 3, 0, 1 / 3], [1 / 4] * 4]),
        (["repeats", "reversals"], [[0, 0, 1 / 2, 1 / 2], [1 / 2, 0, 0, 1 / 2], [1 / 4] * 4]),
    ],
)
def test_equal_odds_go_on_from_the_stimuli_but_not_from_another_block(avoid, expected):
    situations = situations_of(in_symbols(written(p="ABcd a")), 4).at(np.arange(2, 5))
    np.testing.assert_allclose(equal_odds(1, 4, avoid).probabilities(situations), expected, atol=1e-9)
