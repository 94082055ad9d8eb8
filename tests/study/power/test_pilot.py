"""Power from a pilot, whose people were simulated with none of seqknow's code."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow.analysis.anovas.stage import run_anovas
from seqknow.errors import InputError
from seqknow.study.power.show import Answer
from seqknow.study.prepare import prepare
from tests.biased_people import MATERIALS, biased_people
from tests.study.power.planned import pilot_tables, study_of

DATA = {"files": "pilot.csv"}
FEW_TESTS = {"comparison": None, "growth": None, "other_measure": None}


def pilot(people=60, effect=20, true_sd=10, growth=0, blocks=4, trials=100, seed=0):
    """A quarter of the trials are `hard`, and slower by each person's true effect. Trial noise is 80 ms."""
    rng = np.random.default_rng(seed)
    subject, block, _ = np.indices((people, blocks, trials)).reshape(3, -1)
    is_hard = rng.random(len(subject)) < 0.25
    effects = rng.normal(effect, true_sd, people)[subject] + growth * (block - (blocks - 1) / 2)
    rt = rng.normal(500, 40, people)[subject] + effects * is_hard + rng.normal(0, 80, len(subject))
    columns = {"subject": subject, "block": block + 1, "rt": rt, "correct": rng.random(len(subject)) > 0.05}
    return pd.DataFrame(columns | {"condition": np.where(is_hard, "hard", "simple")})


def run(trials, power=(), grid=(), **sections):
    grid = {"sizes": [4, 8, 16], "replications": 5} | dict(grid)
    values = {"data": DATA, "exclude": [{"rule": "errors"}], "power": FEW_TESTS | dict(power) | {"grid": grid}}
    study = study_of(values | sections)
    flagged = prepare(trials, study.material, study.design, study.conditions, study.exclude)["flagged"]
    return pilot_tables(study, flagged) | {"study": study, "flagged": flagged}


def people_in(tables, source, test="learning"):
    rows = tables["power_people"].query("source == @source and test == @test and effect > 0 and not low_end")
    return rows.set_index(["effect", "blocks"])


def t_power(d, n):
    critical = stats.t.isf(0.025, n - 1)
    return stats.nct.sf(critical, n - 1, d * np.sqrt(n)) + stats.nct.cdf(-critical, n - 1, d * np.sqrt(n))


@pytest.mark.parametrize("measure", ["mean_rt", "median_rt"])
def test_the_true_spread_is_found_net_of_trial_noise_and_the_simulation_has_it(measure):
    tables = run(pilot(people=1000), {"learning": {"measure": measure}}, {"sizes": [1000], "effects": [1]})
    for source in ("pilot", "simulation"):
        people = people_in(tables, source).iloc[0]
        assert people[["mean", "true_sd", "errors"]].tolist() == pytest.approx([20, 10, 5], abs=1.2)
        assert people[["mean_level", "trial_sd", "trials"]].tolist() == pytest.approx([505, 80, 400], abs=4)
    assert people_in(tables, "pilot")[["second", "first"]].iloc[0].tolist() == ["hard", "simple"]


def test_that_many_trials_give_the_reliability_that_was_asked_for():
    needed = people_in(run(pilot(people=1500), {"reliability": 0.7}), "pilot")["trials_needed"].item()
    longer = pilot(people=1500, blocks=2, trials=round(needed), seed=1).query("correct")
    means = longer.groupby(["subject", "block", "condition"])["rt"].mean().unstack()
    assert (means["hard"] - means["simple"]).unstack().corr().iloc[0, 1] == pytest.approx(0.7, abs=0.04)


def test_power_is_that_of_the_pilots_effect_and_of_its_low_end():
    trials = pilot(people=20, effect=12)
    means = trials.query("correct").groupby(["subject", "condition"])["rt"].mean().unstack()
    scores = means["hard"] - means["simple"]
    low = stats.ttest_1samp(scores, 0).confidence_interval().low
    tables = run(trials, grid={"sizes": [5, 15, 45], "effects_ms": [6], "replications": 600})
    power = tables["power"].set_index(["effect", "low_end"]).sort_index()
    own_effect = power.index.get_level_values("effect").max()
    assert own_effect == pytest.approx(scores.mean())
    for case, ms in {(own_effect, False): scores.mean(), (own_effect, True): low, (6, False): 6, (0, False): 0}.items():
        expected = t_power(ms / scores.std(), np.array([5, 15, 45]))
        assert power.loc[case, "power"].tolist() == pytest.approx(expected, abs=0.06)


def test_a_second_group_of_the_pilot_is_compared_as_it_is():
    patients = pilot(effect=14, seed=1)
    trials = pd.concat(
        [pilot().assign(group="controls"), patients.assign(group="patients", subject=patients.subject + 60)]
    )
    tables = run(
        trials.reset_index(drop=True), {"comparison": {"group": "patients"}}, {"sizes": [3000], "effects": [1]}
    )
    observed = people_in(tables, "pilot")["mean"].item() - people_in(tables, "pilot", "group")["mean"].item()
    cell = tables["power"].query("test == 'group' and effect == 1 and not low_end")
    assert cell["estimate"].item() == pytest.approx(observed, abs=0.4)
    assert people_in(tables, "pilot")["n"].item() == 60


def test_growth_has_the_power_of_new_samples_from_the_pilots_population():
    cells = pilot(people=2400, growth=9, seed=1).query("correct").groupby(["subject", "block", "condition"])
    means = cells["rt"].mean().unstack()
    effects = (means["hard"] - means["simple"]).to_numpy().reshape(200, 12, 4)  # samples x people x blocks
    effects = effects - effects.mean(axis=2, keepdims=True)
    residuals = effects - effects.mean(axis=1, keepdims=True)
    f = 12 * effects.mean(axis=1).var(axis=1, ddof=1) / ((residuals**2).sum(axis=(1, 2)) / 33)

    grid = {"sizes": [12], "effects": [1], "replications": 400}
    power = run(pilot(people=1500, growth=9), {"growth": {}}, grid)["power"].query("test == 'growth' and not low_end")
    null, found = power["power"]
    assert null < 0.08
    assert found == pytest.approx((stats.f.sf(f, 3, 33) < 0.05).mean(), abs=0.1)


@pytest.mark.parametrize("material", ["asrt", "second_order"])
def test_biased_people_who_learn_nothing_promise_no_power(material):
    """The pilot is measured as the report measures it, so their biases do not pass for an effect."""
    factor = "triplet" if material == "asrt" else "regularity"
    sections = {"material": MATERIALS[material], "anovas": {"rt": {"within": ["block", factor]}}}
    trials = biased_people(MATERIALS[material], seed=3, people=60, trials=240)
    tables = run(trials, {"growth": {}}, {"sizes": [20], "effects": [1], "replications": 200}, **sections)
    report = run_anovas(tables["flagged"], tables["study"].anovas)["univariate"].set_index("term")
    people = people_in(tables, "pilot").iloc[0]
    assert people["n"] * people["mean"] ** 2 / people["variance"] == pytest.approx(report["F"][factor])
    assert tables["power"].query("effect == 0 or low_end")["power"].between(0.01, 0.1).all()

    settings = {"plan": {"pilot": True, "spread": None}, "effects_ms": None, "reliability": 0.8}
    lines = Answer(tables["power"], tables["power_sizes"], tables["power_people"], settings).lines()
    assert lines.count("**the pilot cannot say**") == 2


def test_the_biases_would_have_passed_for_an_effect():
    trials = biased_people(MATERIALS["asrt"], seed=3, people=60, trials=240)
    tables = run(trials, material=MATERIALS["asrt"], conditions={"confounds": "keep"})
    assert people_in(tables, "pilot")["is_shown"].item()


def test_a_shorter_training_is_the_first_blocks_and_a_longer_one_adds_trials():
    tables = run(pilot(people=300, growth=10), grid={"sizes": [2000], "blocks": [2, 8], "effects": [1]})
    people = people_in(tables, "simulation").loc[1]
    assert people["mean"].tolist() == pytest.approx([10, 20, 20], abs=2)
    assert people["trials"].tolist() == [200, 400, 800]
    assert people["noise"].tolist() == pytest.approx(people["noise"][4] * np.array([2, 1, 0.5]), rel=0.03)


def test_what_a_pilot_cannot_answer_is_left_out_with_its_reason():
    trials = pilot().assign(condition=lambda table: np.where(table["block"] == 3, "hard", "simple"))
    tables = run(trials, grid={"blocks": [2, 4]})
    assert set(tables["power"]["blocks"]) == {4}
    assert "random blocks came after a longer training" in tables["power_left_out"]["reason"].item()

    tables = run(pilot(people=3))
    assert tables["power"].empty and "Fewer than 4" in tables["power_left_out"]["reason"].item()


@pytest.mark.parametrize(
    "levels", [{"hard": 1, "simple": 2}, {"hard": True, "simple": False}, {"hard": 0.15, "simple": 0.85}]
)
def test_conditions_may_be_numbers_and_epochs_stand_in_for_blocks(levels):
    trials = pilot(growth=10).rename(columns={"block": "epoch"})
    power = run(trials.assign(condition=trials["condition"].map(levels)), {"growth": {}}, {"sizes": [500]})["power"]
    assert power.query("effect == 1 and not low_end")["estimate"].tolist() == pytest.approx([20, 30], abs=8)


def test_the_condition_is_the_one_that_the_study_analyses():
    trials = pilot().rename(columns={"condition": "kind"})
    assert not run(trials, scores={"learning": {"difference": {"kind": ["hard", "simple"]}}})["power"].empty
    with pytest.raises(InputError, match=r"power\.learning: There is no column 'condition'.*within people: kind"):
        run(trials)


@pytest.mark.parametrize(
    ("power", "message"),
    [
        ({"group": "controls"}, "power.group: the pilot has no group 'controls'"),
        ({"learning": {"factor": "block"}}, "power.learning: the factor 'block' needs two levels"),
        ({"pilot": False}, "without the pilot, it needs a `design`"),
    ],
)
def test_a_mistaken_plan_is_named(power, message):
    with pytest.raises(InputError, match=message):
        run(pilot(people=5), power)
