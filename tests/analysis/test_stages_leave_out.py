import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow.analysis.anovas.stage import run_anovas
from seqknow.analysis.bootstrap.stage import bootstrap_distances, interval
from seqknow.analysis.comparison.stage import compare_models
from seqknow.analysis.curves.defaults import starter_factors
from seqknow.analysis.curves.stage import learning_curves
from seqknow.analysis.generation.stage import fit_generation, measure_distances
from seqknow.analysis.generation_accuracy.stage import score_generation
from seqknow.analysis.networks.stage import explain_rt
from seqknow.analysis.sample.stage import describe_sample
from seqknow.analysis.trial_table.stage import trial_table
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError
from seqknow.networks.train import train_networks
from seqknow.seeds import derive
from tests.study.build import checked, run_parts
from tests.study.samples import ARCS, QUICK, flag, simulated, study, written

MATERIAL = {"arcs": ARCS}
EVERYTHING = {
    "exclude": [{"rule": "errors"}],
    "anovas": {"rt": {"within": ["block"]}},
    "generation": QUICK | {"by": ["group"]},
    "bootstrap": {"resamples": 3, "best": 2},
    "comparison": {"states": [2], "starts": 2},
    "ngrams": {"lengths": [3]},
    "networks": {},
}


@pytest.fixture(scope="module")
def trials():
    return simulated()


def reasons(tables):
    return dict(pd.concat(table for name, table in tables.items() if name.endswith("left_out")).to_numpy())


@pytest.mark.parametrize(
    "material",
    [
        {"cycle": "1 3 2 4 1 2"},
        {"cycle": "ABCD", "noise": 0.2},
        {"second_order": "121342314324", "noise": 0.15},
        {"asrt": "2r1r3r4r"},
        {"graph": [[1, 2], [2, 3], [3, 10], [10, 1], [1, 3]]},
        {"random": "ABCD", "avoid": ["repeats", "reversals"]},
        {"embedded": {"outer": "ABC", "tokens": "XYZ"}},
    ],
    ids=lambda material: "-".join(material),
)
def test_each_kind_of_material_goes_through_with_an_assignment(material):
    trials, own = simulated(material), study(material=material, **EVERYTHING)
    symbols = list(grammar_of(own.material).symbols)
    # Each person sees pictures of their own: the symbols' names, rotated and marked.
    shown = trials.assign(pictures=[" ".join(f"p{s}" for s in np.roll(symbols, int(n))) for n in trials.subject])
    for name in ("stimulus", "response"):
        shown[name] = [own.split()[code] for own, code in zip(shown.pictures, trials[name].cat.codes, strict=True)]
    assigned = study(material=material | {"assignment": "pictures"}, **EVERYTHING)
    pd.testing.assert_frame_equal(flag(shown, assigned).drop(columns="pictures"), flag(trials, own))
    tables = run_parts(shown, assigned)
    assert reasons(tables) == {}
    assert tables["stimuli"][["unknown", "impossible"]].sum().tolist() == [0, 0]
    assert np.isfinite(tables["distances"].distance).all() and len(tables["distance_intervals"]) == 2


def test_stimuli_that_break_the_grammar_are_counted_by_block():
    own = study(material={"cycle": "ABC"})
    trials = written(p="ABCA ABAB ABXA").assign(probability=1.0)  # a lab's own column is no evidence
    stimuli = describe_sample(flag(trials, own), own.material)["stimuli"]
    counts = stimuli[["place", "trials", "unknown", "impossible"]]
    assert counts.to_numpy().tolist() == [["block 1", 4, 0, 0], ["block 2", 4, 0, 1], ["block 3", 4, 1, 0]]


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"curves": {"x": {"within": ["blok"]}}}, "curves.x: there is no column 'blok'. Did you mean 'block'"),
        ({"anovas": {"x": {"within": ["block"], "where": "grup == 'old'"}}}, "anovas.x: .*Did you mean 'group'"),
        ({"anovas": {"x": {"within": ["block"], "measure": "meanrt"}}}, "Did you mean 'mean_rt'"),
        ({"anovas": {"x": {"within": ["block"], "measure": "group"}}}, "must hold numbers"),
        ({"anovas": {"x": {"within": ["block"], "before": "sd"}}}, "no exclusion rule is called 'sd'"),
        ({"anovas": {"x": {"within": ["rt", "trial"]}}}, "the limit is 2,000"),
        ({"generation": {"by": ["instruction"]}}, "generation: there is no column"),
        ({"generation": {"by": ["row"]}}, "the limit is 1,000"),
        ({"generation": {}, "generation_accuracy": {"where": "first"}}, "generation_accuracy: "),
        ({"material": MATERIAL, "generation": {"floor": 0.4999}}, "leaves nothing to fit"),
        ({"material": MATERIAL, "generation": {}, "ngrams": {"omit": ["AA"]}}, "omit lists AA"),
        ({"material": {"random": "ABCDEFGHIJ"}, "generation": {}, "ngrams": {"lengths": [6]}}, "20,000 n-grams"),
        ({"material": {"cycle": "1234"}}, "material: its symbols are 1, 2, 3, 4, but the column stimulus holds A, B"),
    ],
)
def test_a_mistake_in_the_config_is_refused_and_not_left_out(trials, sections, message):
    own, twice = study(**sections), pd.concat([trials, trials], ignore_index=True)
    with pytest.raises(InputError, match=message):
        checked(flag(twice.assign(row=twice.index), own), own)


def test_an_anova_that_cannot_be_estimated_leaves_the_others(trials):
    anovas = {"one": {"within": ["block"], "where": "block == 1"}, "fine": {"within": ["block"], "between": ["group"]}}
    own = study(anovas=anovas)
    flagged = flag(trials, own)
    tables = run_anovas(flagged, own.anovas, require_all=False)
    assert list(reasons(tables)) == ["The ANOVA one"]
    with pytest.raises(InputError, match=r"anovas\.one cannot be computed"):
        run_anovas(flagged, own.anovas, require_all=True)
    cells = flagged.query("task == 'rt'").groupby(["group", "block", "subject"]).rt.mean().groupby(["group", "block"])
    assert tables["cell_means"]["sd"].tolist() == pytest.approx(cells.std().tolist())


@pytest.mark.filterwarnings("ignore:Left out")
def test_a_curve_names_whom_it_drops(trials):
    own = study(curves={"rt": {"between": ["group"]}})
    tables = learning_curves(flag(trials.query("subject != '3' or block != 2"), own), own.curves)
    assert tables["curve_samples"][["n", "dropped"]].to_numpy().tolist() == [[11, "3"]]
    assert tables["curves"].groupby("group").n.first().sum() == 11


def test_starters_use_only_factors_that_people_have_throughout(trials):
    noisy = {"cycle": "ABCD", "noise": 0.3}
    flagged = flag(simulated(noisy), study(material=noisy))
    assert starter_factors(flagged) == {"within": ["block", "regularity"], "between": ["group"]}
    assert starter_factors(flagged.query("block == 1 or regularity == 'regular'"))["within"] == ["block"]
    assert starter_factors(trials.query("block == 1 and group == 'old'")) == {"within": [], "between": []}


def test_accuracy_is_tested_over_people_against_guessing_without_repeats(trials):
    own = study(generation={"by": ["group"]}, generation_accuracy={"where": "run_trial == 1"})
    flagged = flag(trials.astype({"subject": int}), own)
    found = score_generation(flagged, None, own.generation, own.generation_accuracy, 1)["generation_accuracy"].iloc[1]
    people = (
        100
        * flagged.query("task == 'generation' and run_trial == 1 and group == 'old'").groupby("subject").correct.mean()
    )
    test = stats.ttest_1samp(people, 100 / 3)
    expected = [people.mean(), 100 / 3, *test.confidence_interval(), test.statistic, test.pvalue]
    assert found[["mean", "chance", "low", "high", "t", "p"]].tolist() == pytest.approx(expected)


@pytest.mark.parametrize("chance", [None, 20])
def test_a_labs_own_scoring_has_no_chance_level_until_it_is_given(trials, chance):
    own = study(generation={}, generation_accuracy={"chance": chance})
    flagged = flag(trials.assign(stimulus=trials.stimulus.where(trials.task == "rt")), own)
    found = score_generation(flagged, None, own.generation, own.generation_accuracy, 1)["generation_accuracy"]
    np.testing.assert_allclose(found.chance, [chance or np.nan])


def test_random_number_generation_finds_the_order_of_its_chain():
    rng = np.random.default_rng(0)
    digits = [0, 1]
    for _ in range(2000):
        digits.append((digits[-1] + digits[-2]) % 3 if rng.random() < 0.7 else rng.integers(3))
    own = study(generation={}, comparison={"states": [1, 2], "starts": 2})
    flagged = flag(pd.DataFrame({"subject": 1, "task": "generation", "response": pd.Categorical(digits)}), own)
    found = compare_models(flagged, None, own.generation, own.comparison, 1)["comparison"].set_index("model")
    assert found.full_bic.idxmin() == "Markov, order 2"
    counts = np.bincount(digits)
    independent = -2 * counts @ np.log(counts / counts.sum()) + 2 * np.log(len(digits))
    assert found.full_bic[["Markov, order 0", "HMM, 1 state"]].tolist() == pytest.approx([independent] * 2)


def test_sparse_guessing_is_not_taken_for_a_chain_of_high_order():
    digits = np.random.default_rng(0).integers(9, size=100)
    own = study(generation={}, comparison={"states": []})
    flagged = flag(pd.DataFrame({"subject": 1, "task": "generation", "response": digits}), own)
    found = compare_models(flagged, None, own.generation, own.comparison, 1)["comparison"]
    assert found.full_parameters.tolist() == [8, 80, 728, 6560]
    assert (found.full_bic.idxmin(), found.bic.idxmin()) == (0, 3)


def bootstrapped(people, threads=1):
    own = study(material={"cycle": "ABC"}, generation=QUICK | {"baseline": 0}, bootstrap={"resamples": 40, "best": 2})
    flagged = flag(written(**{f"p{place}": marks for place, marks in enumerate(people)}), own)
    fitted = fit_generation(flagged, own.material, own.generation, 1)
    distances = measure_distances(fitted["fits"], fitted["models"], own.material)["distances"]
    return bootstrap_distances(flagged, distances, own.material, own.generation, own.bootstrap, 1, threads, False)


def test_the_bootstrap_resamples_whole_people():
    # With k of 6 who follow the cycle and the rest reversing it, each of its transitions has the probability k / 6.
    people = ["abca"] * 4 + ["acba"] * 2
    resamples = bootstrapped(people)["resamples"]
    followers = 6 * np.exp(-resamples.distance)
    assert followers.tolist() == pytest.approx(followers.round().tolist(), abs=0.02)
    assert followers.mean() == pytest.approx(4, abs=0.6) and followers.std() == pytest.approx(1.15, abs=0.4)
    pd.testing.assert_frame_equal(bootstrapped(people, threads=2)["resamples"], resamples)


def test_three_people_get_no_bootstrap():
    assert "5 participants or more" in reasons(bootstrapped(["abca"] * 3))["Bootstrap intervals"]


def test_the_interval_has_the_resamples_spread_and_not_their_shift():
    found = interval(0.4, np.linspace(0.5, 0.7, 201), 0.9)
    assert list(found.values()) == pytest.approx([0.31, 0.49, 0.2, 0.51, 0.69])


def test_each_network_sees_its_own_persons_stimuli_with_gaps_between_runs():
    own = study(networks={"architectures": ["aarn"]})
    flagged = flag(written(p="ABC CB", q="BAaaCA"), own)
    tables = explain_rt(flagged, own.networks, 7, require_all=False)
    sequence = [None, "B", "A", None, "C", "A"]
    strengths = train_networks([sequence], "ABC", "aarn", seed=[derive(7, "network", "q")]).strengths(0)
    table = trial_table(flagged.assign(expected_aarn=1), tables["expectations"])["trial_table"]
    np.testing.assert_array_equal(table.expected_aarn[5:], [np.nan, strengths[1], np.nan, np.nan, np.nan, strengths[4]])
    assert (table.expected_aarn_original == 1).all()
    assert reasons(tables) == {"The variance in RT that the networks explain": "The data have no RTs."}
