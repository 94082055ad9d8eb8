import numpy as np
import pandas as pd
import pytest
from scipy import stats

import seqknow as sk
from seqknow.analysis.learners.settings import FITTED
from seqknow.learners.common.interface import watched
from seqknow.learners.common.run import predict, search_of
from seqknow.learners.common.settings import settings_of
from seqknow.stats.cells import DroppedSubjectsWarning
from tests.biased_people import MATERIALS, Biases, biased_people

FIRST_ORDER = {"cycle": "265341", "noise": 0.4}
FIXED = {"cycle": "121342314324"}
STRONG = Biases(reversal=60, repeat=-80, keys=(40, -20, -30, 10, 20, -20), practice=200, spread=15)


def with_truth(trials):
    return trials.assign(probability=np.where(trials.was_learnable, 0.6, 0.1))


@pytest.fixture(scope="module")
def trials():
    return with_truth(biased_people(FIRST_ORDER, 0, people=6, effect=40))


@pytest.fixture(scope="module")
def contest(trials):
    return sk.compare_learners(trials, [*FITTED, "ideal_observer"])


def with_further_biases(trials):
    """Keys and reversals that even out with practice, priming that fades slowly, warming up, fatigue and errors."""
    blocks = trials.groupby(["subject", "block"], observed=True)
    novice = np.exp(-trials.groupby("subject", observed=True).cumcount() / 300)
    awkward = np.array([80, -40, -60, 20, 40, -40])[trials.stimulus.cat.codes]
    is_reversal = trials.stimulus == blocks.stimulus.shift(2)
    since_last = trials.groupby(["subject", "block", "stimulus"], observed=True).trial.diff().fillna(8)
    after_error = ~blocks.correct.shift(fill_value=True)
    in_block = 150 * np.exp(-trials.trial / 4) + 0.3 * trials.trial
    further = novice * (awkward + 50 * is_reversal) + 25 * np.log(since_last) + 80 * after_error + in_block
    return trials.assign(rt=trials.rt + further)


@pytest.mark.parametrize(
    "material", [*MATERIALS.values(), FIRST_ORDER, FIXED], ids=[*MATERIALS, "first_order", "fixed"]
)
def test_people_who_learn_nothing_give_no_learner_a_gain(material):
    trials = with_further_biases(biased_people(material, 1, people=16, blocks=6, biases=STRONG))
    summary = sk.compare_learners(with_truth(trials), [*FITTED, "ideal_observer"]).summary
    assert (summary.gain < 0.05).all() and (summary.low <= 0).all()
    assert (summary.baseline > 30).all()


def test_people_who_know_the_rule_give_every_learner_a_gain_and_the_ideal_observer_most(contest):
    gains = contest.summary.set_index("learner")
    assert (gains.gain > 0).all() and gains.low["lag_buffer"] > 0
    assert gains.gain.idxmax() == "ideal_observer"


def test_changing_held_out_rts_changes_no_fit_of_their_fold(trials, contest):
    held_out = contest.predictions.fold == 2
    other_rts = np.random.default_rng(0).uniform(200, 2000, len(trials))
    changed = sk.compare_learners(trials.assign(rt=trials.rt.mask(held_out, other_rts)), [*FITTED, "ideal_observer"])
    of_fold = contest.fits.fold == 2
    pd.testing.assert_frame_equal(changed.fits[of_fold], contest.fits[of_fold], check_exact=True)
    pd.testing.assert_frame_equal(changed.predictions[held_out], contest.predictions[held_out], rtol=1e-12)
    assert (changed.fits.value != contest.fits.value)[~of_fold].mean() > 0.2


@pytest.mark.parametrize("name", FITTED)
def test_no_candidates_prediction_depends_on_a_later_stimulus(name):
    candidates = [settings_of(name, values) for values in search_of(name, {})]
    stimuli = np.random.default_rng(0).integers(0, 4, 90)
    later_changed = np.append(stimuli[:50], (stimuli[50:] + 1) % 4)
    people = [watched(4, seen, np.arange(90) % 40 == 0) for seen in (stimuli, later_changed)]
    usual, other = predict(people, candidates, [1, 1])
    np.testing.assert_array_equal(usual[:50], other[:50])
    assert (usual[50] != other[50]).all()
    for place in (0, 1, 23):  # nor on the other candidates
        np.testing.assert_array_equal(predict(people[:1], [candidates[place]], [1])[0][:, 0], usual[:, place])
    assert np.unique(usual[41:80], axis=1).shape[1] == 24  # as many for each learner, and all different


def test_errors_and_excluded_trials_teach_but_are_not_scored(trials):
    held = {"search": {"ngram": {"rate": [0.1], "forgetting": [0], "context": [1]}}}
    marked = trials.trial % 7 == 0
    unscored = marked | ~trials.correct | (trials.trial == 1)
    everything = sk.compare_learners(trials.drop(columns="correct"), ["ngram"], **held).predictions
    for marks in (marked, marked.astype(int), np.where(marked, "slow", None), np.where(marked, "slow", "")):
        predictions = sk.compare_learners(trials.assign(excluded=marks), ["ngram"], **held).predictions
        np.testing.assert_array_equal(predictions.predicted_rt_ngram.isna(), unscored)
        np.testing.assert_array_equal(predictions.expected_ngram, everything.expected_ngram)


def test_the_tables_follow_from_the_predictions(trials, contest):
    scored = contest.predictions.dropna(subset="baseline_rt")
    log_rt = np.log(trials.rt[scored.index])
    saved = (log_rt - np.log(scored.baseline_rt)) ** 2 - (log_rt - np.log(scored.predicted_rt_srn)) ** 2
    points = 100 * saved / log_rt.groupby(trials.subject).transform("var", ddof=0)
    gains = contest.by_person.pivot(index="subject", columns="learner", values="gain")
    np.testing.assert_allclose(gains.srn, points.groupby(trials.subject).mean())
    by_block = points.groupby([trials.block, trials.subject]).mean().groupby("block").mean()
    np.testing.assert_allclose(contest.by_block.query("learner == 'srn'").gain, by_block)

    summary = contest.summary.set_index("learner").loc["srn", ["low", "high"]]
    assert summary.tolist() == pytest.approx(stats.ttest_1samp(gains.srn, 0).confidence_interval())
    pair = contest.pairs.set_index(["first", "second"]).loc["srn", "aarn"]
    assert (pair.t, pair.p) == pytest.approx(tuple(stats.ttest_rel(gains.srn, gains.aarn)))
    np.testing.assert_allclose(contest.settings.groupby(["learner", "setting"]).share.sum(), 1)


def test_a_trial_has_the_expectation_of_the_settings_that_its_fold_chose(trials, contest):
    person = trials[trials.subject == "2"]
    fits = contest.fits.query("subject == '2' and learner == 'ngram'").pivot(
        index="fold", columns="setting", values="value"
    )
    candidates = [settings_of("ngram", values) for values in fits.to_dict("records")]
    [expected] = predict([watched(6, person.stimulus.cat.codes, person.trial == 1)], candidates, [0])
    found = contest.predictions.loc[person.index]
    np.testing.assert_array_equal(found.expected_ngram, expected[np.arange(len(person)), found.fold.astype(int) - 1])


def test_a_gain_depends_on_no_other_person_contestant_or_order_of_people(trials, contest):
    two = trials[trials.subject.isin(["3", "5"])].assign(patchy=lambda t: t.probability.where(t.block > 2))
    two = two.assign(patchy=two.patchy.where(two.subject == "3")).sort_values(["block", "trial"])
    found = sk.compare_learners(two, ["srn", "patchy"])
    usual = contest.by_person.query("learner == 'srn' and subject in ['3', '5']")
    np.testing.assert_allclose(found.by_person.query("learner == 'srn'").gain, usual.gain)
    np.testing.assert_allclose(found.predictions.predicted_rt_srn, contest.predictions.predicted_rt_srn[two.index])
    assert found.summary.people.tolist() == [2, 1]


def test_shuffled_rows_are_put_in_the_order_of_their_numbers(trials, contest):
    shuffled = trials.sample(frac=1, random_state=0)
    predictions = sk.compare_learners(shuffled, ["ngram"]).predictions
    assert predictions.index.equals(shuffled.index)
    pd.testing.assert_frame_equal(predictions.sort_index(), contest.predictions[predictions.columns])


def test_a_trial_whose_predecessor_was_deleted_is_not_scored(trials):
    kept = trials[trials.correct & (trials.trial != 30)]
    is_scored = sk.compare_learners(kept, ["ideal_observer"]).predictions.baseline_rt.notna()
    assert is_scored.equals(kept.groupby(["subject", "block"], observed=True).trial.diff() == 1)


def test_the_baseline_can_be_extended_and_told_the_order_of_the_keys(trials):
    def gain(given, **settings):
        return sk.compare_learners(given, ["ideal_observer"], **settings).summary.gain.item()

    usual = gain(trials)
    assert usual > 2
    assert gain(trials, baseline=["was_learnable"]) == gain(trials, baseline=["'a' if was_learnable else 'b'"]) == 0
    lettered = trials.assign(stimulus=trials.stimulus.cat.rename_categories(list("zxcbnm")))
    assert gain(lettered, key_order="zxcbnm") == pytest.approx(usual)
    assert gain(lettered.assign(place=trials.stimulus), key="place") == pytest.approx(usual)
    assert gain(lettered) != pytest.approx(usual)


def test_groups_are_summarised_apart_and_a_person_with_few_trials_is_dropped(trials):
    grouped = trials.assign(age=np.where(trials.subject.isin(["1", "2"]), "young", "old"))
    with pytest.warns(DroppedSubjectsWarning, match="too few RTs: subject 6"):
        found = sk.compare_learners(grouped, ["ideal_observer"], by="age", where="subject != 6 or trial < 9")
    assert found.dropped == ["6"]
    assert found.summary[["age", "people"]].to_numpy().tolist() == [["old", 3], ["young", 2]]
    np.testing.assert_allclose(found.summary.gain, found.by_person.groupby("age").gain.mean())


@pytest.mark.parametrize(
    ("columns", "settings", "message"),
    [
        ({}, {"learners": ["ngarm"]}, "neither a learner nor a column. Did you mean 'ngram'"),
        ({}, {"learners": ["rt"]}, "must hold the probability"),
        ({}, {"learners": ["srn", "srn"]}, "lists something twice"),
        ({}, {"search": {"ngram": {"lags": [2]}}}, "ngram has no setting 'lags'"),
        ({}, {"search": {"srn": {"rate": [-1]}}}, "search.srn: rate"),
        ({}, {"search": {"jordan": {}}}, "not among the contestants"),
        ({}, {"search": {"srn": {"hidden": list(range(1, 100))}}}, "the limit is 1,000"),
        ({}, {"by": ["trial"]}, "one level for each person"),
        ({"learner": "fast"}, {"by": ["learner"]}, "another name"),
        ({}, {"key_order": "12345"}, "key_order: Unknown symbol '6'"),
        ({}, {"baseline": ["hand"]}, "baseline: .*no column 'hand'"),
        ({}, {"where": "trial < 5"}, "Nobody has enough RTs"),
        ({}, {"fold": 3}, "Did you mean 'folds'"),
        ({}, {"contestants": ["srn"]}, "called `learners` here"),
        ({"block": 1}, {}, "Subject 1 has the same trial number twice"),
        ({"block": "first", "trial": lambda table: -np.arange(len(table))}, {}, "block has no numbers to sort them by"),
        ({"rt": "fast"}, {}, "rt must hold numbers"),
        ({"correct": "yes"}, {}, "correct must hold true and false"),
    ],
)
def test_bad_input(trials, columns, settings, message):
    with pytest.raises(sk.InputError, match=message):
        sk.compare_learners(trials[trials.subject == "1"].assign(**columns), **settings)
