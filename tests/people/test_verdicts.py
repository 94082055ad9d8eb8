import pandas as pd
import pytest

from seqknow.analysis.learners.contest import compare_learners
from seqknow.people.learners import compare_gains
from seqknow.people.samples import Estimate, estimates_table
from seqknow.people.settings import Sample
from seqknow.people.verdicts import TESTS, judge, verdict_of
from tests.people.simulated import SECOND_ORDER, SHIPPED, flagged_people


def judged(analysis, estimates, ranked=SHIPPED.ranked):
    """The verdicts of a sample of which nothing else can be asked."""
    cannot = {other: "No data." for other in TESTS.values() if other != analysis}
    sample = Sample(title="All", study="any", training="structured", cannot=cannot)
    if not isinstance(estimates, pd.DataFrame):
        estimates = estimates_table("all", 20, [Estimate(*row) for row in estimates])["estimates"]
    return judge(estimates, {"all": sample}, SHIPPED.least, ranked, 0.25, 2.5)["verdicts"].set_index("test")


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(0.01, 0.2, "yes"), (0.01, 0.04, "barely"), (-0.1, 0.04, "no"), (-0.2, -0.1, "no"), (-0.1, 0.2, "undecided")],
)
def test_a_verdict_from_an_interval(low, high, verdict):
    assert verdict_of(low, high, least=0.05) == verdict


def test_an_interval_that_could_not_be_had_decides_nothing():
    assert verdict_of(float("nan"), float("nan"), least=0.05) == "undecided"


def test_the_hmm_must_beat_every_n_gram():
    clear = [("hmm", rival, 0.2, 0.1, 0.3) for rival in ("frequencies", "smoothed", "pairs")]
    found = judged("prediction", [*clear, ("hmm", "triples", 0.3, -0.1, 0.7)])
    assert found.verdict["over_frequencies"] == "yes"
    assert found.loc["over_ngrams", ["verdict", "against"]].tolist() == ["undecided", "triples"]
    assert found.loc["nearness", ["verdict", "reason"]].tolist() == ["cannot be asked", "No data."]


@pytest.mark.parametrize(
    ("reversal", "fresh", "verdict"),
    [((0.1, 0.2), (3, 4), "stronger"), ((0.2, 0.3), (2, 3), "like ours"), ((0.3, 1.2), (0.9, 2), "weaker")],
)
def test_habits_beside_ours(reversal, fresh, verdict):
    found = judged("habits", [("reversal_odds", "", 1, *reversal), ("fresh_odds", "", 1, *fresh)])
    assert found.verdict[["reversal_odds", "fresh_odds"]].tolist() == [verdict, verdict]


def contest_of(gains):
    people = pd.DataFrame(gains).rename_axis("subject").reset_index()
    by_person = people.melt("subject", var_name="learner", value_name="gain")
    return judged("learners", compare_gains(people, by_person, "all", "subject < 4")["estimates"], list(gains))


def test_learners_are_compared_in_pairs_among_the_samples_own_people():
    found = contest_of({"srn": [2, 3, 4, 5, 99], "aarn": [2.5, 3.4, 4.6, 5.5, 0]})
    assert found.loc["best_learner", ["verdict", "measure", "people"]].tolist() == ["wins", "aarn", 4]
    assert found.loc["aarn_over_srn", ["verdict", "estimate"]].tolist() == ["yes", pytest.approx(0.5)]
    assert contest_of({"srn": [2, 3, 4, 5], "aarn": [3, 2, 5, 4.5]}).verdict["best_learner"] == "tie"


def test_no_learner_wins_among_people_who_have_only_biases():
    flagged = flagged_people(SECOND_ORDER, 0, people=16)["flagged"]
    by_person = compare_learners(flagged).by_person
    found = judged("learners", compare_gains(flagged, by_person, "all", None)["estimates"])
    assert found.verdict["best_learner"] == "no gain"
    assert found.verdict["aarn_over_srn"] != "yes"
