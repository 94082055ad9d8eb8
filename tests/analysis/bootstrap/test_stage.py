import numpy as np
import pandas as pd
import pytest

from seqknow.analysis.bootstrap.stage import bootstrap_distances, interval, judge_distances
from seqknow.analysis.generation.show import distance_table, distances_in_words
from seqknow.analysis.generation.stage import fit_generation, measure_distances
from tests.biased_people import MATERIALS, biased_people
from tests.study.samples import QUICK, flag, study, tables_of_study, written


def bootstrapped(people, threads=1):
    config = study(
        material={"cycle": "ABC"}, generation=QUICK | {"baseline": 0}, bootstrap={"resamples": 40, "best": 2}
    )
    flagged = flag(written(**{f"p{place}": marks for place, marks in enumerate(people)}), config)
    fitted = fit_generation(flagged, config.material, config.generation, 1)
    distances = measure_distances(fitted["fits"], fitted["models"], config.material)["distances"]
    return bootstrap_distances(
        flagged, distances, config.material, config.generation, config.bootstrap, 1, threads, False
    )


def test_the_bootstrap_resamples_whole_people():
    # With k of 6 who follow the cycle and the rest reversing it, each of its transitions has the probability k / 6.
    people = ["abca"] * 4 + ["acba"] * 2
    resamples = bootstrapped(people)["resamples"]
    followers = 6 * np.exp(-resamples.distance)
    assert followers.tolist() == pytest.approx(followers.round().tolist(), abs=0.02)
    assert followers.mean() == pytest.approx(4, abs=0.6) and followers.std() == pytest.approx(1.15, abs=0.4)
    pd.testing.assert_frame_equal(bootstrapped(people, threads=2)["resamples"], resamples)


def test_three_people_get_no_bootstrap():
    assert "5 participants or more" in bootstrapped(["abca"] * 3)["bootstrap_left_out"].reason.item()


def test_the_interval_has_the_resamples_spread_and_not_their_shift():
    found = interval(0.4, np.linspace(0.5, 0.7, 201), 0.9)
    assert list(found.values()) == pytest.approx([0.31, 0.49, 0.2, 0.51, 0.69])


def test_a_distance_differs_from_guessing_only_where_its_interval_says_so():
    sets = [1, 2, 3, 4, 5, 6]
    estimates = [0.1, 0.35, 0.45, 0.9, 0.65, 0.1]
    distances = pd.DataFrame({"set": sets, "name": list("abcdef"), "runs": 1, "symbols": 9, "distance": estimates})
    reach = np.array([0.1, 0.2, 0.01, 0.1, 0.2])
    intervals = pd.DataFrame({"set": sets[:5], "low": estimates[:5] - reach, "high": estimates[:5] + reach})
    baseline = pd.DataFrame({"runs": 1, "symbols": 9, "distance": [0.4, 0.5, 0.6] * 7})
    judged = judge_distances(distances, intervals, baseline)["against_guessing"]
    assert judged.verdict.tolist() == ["nearer", "undecided", "undecided", "further", "undecided"]
    from_three_fits = judge_distances(
        distances, intervals.assign(low=intervals.low - 0.1, high=intervals.high + 0.1), baseline[:3]
    )["against_guessing"]
    assert set(from_three_fits.verdict) == {"undecided"}

    searched = distances.assign(people=5, converged=True, finished_starts=10, share_best=1)
    table = distance_table(searched, intervals, baseline)
    said = distances_in_words(table, judged)
    for part in ("than guessing: a.", "than guessing: d.", "from guessing: b; c; e.", "want of an interval: f."):
        assert part in said
    assert "Nearer" not in distances_in_words(table, pd.DataFrame())


def test_quick_refits_follow_the_exhaustive_ones_resample_by_resample():
    rule = MATERIALS["second_order"]
    trials = biased_people(rule, 1, people=30, blocks=1, trials=3, generated=200, knowledge=0.3)
    found = {}
    for search in "quick", "exhaustive":
        config = study(material=rule, generation={"search": search, "starts": 16}, bootstrap={"resamples": 15})
        found[search] = tables_of_study(trials, config, "resamples")["resamples"].distance
    assert found["quick"].tolist() == pytest.approx(found["exhaustive"].tolist(), abs=0.01)
    assert found["quick"].std() == pytest.approx(found["exhaustive"].std(), rel=0.15)
