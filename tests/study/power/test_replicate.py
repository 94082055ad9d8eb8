"""Power without a pilot."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow.analysis.anovas.stage import run_anovas
from seqknow.errors import InputError
from seqknow.papers.config import load_config
from seqknow.seeds import derive
from seqknow.sources import ROOT
from seqknow.study.power import variants
from seqknow.study.power.planning import plan_of
from seqknow.study.power.real_sets import USUAL_SPREAD
from seqknow.study.prepare import prepare
from seqknow.study.simulate import simulate
from tests.study.power.planned import SEED, learner_tables, study_of, summary_of

RUNS = {"runs": 5, "trials": 25, "length": [3, 7], "rt_length": [15, 25]}
MIXED = {"material": {"first_order": "265341", "noise": 0.4}, "design": {"random_blocks": [], "blocks_per_session": 4}}


def study(power=(), design=(), grid=(), **changes):
    """Its people all learn at one rate, unless `participants` are given."""
    usual_design = {"blocks_per_session": 2, "trials": 120, "random_blocks": [2], "groups": {"all": {"size": 6}}}
    values = {
        "material": {"cycle": "121342"},
        "design": usual_design | dict(design),
        "participants": {"rate_sd": 0},
        "power": {"grid": {"sizes": [6], "replications": 1} | dict(grid or {"effects": [1]})} | dict(power),
    }
    return study_of(values | changes)


def results_of(planned, numbers=None):
    return learner_tables(planned, numbers)["power_tests"]


def power_of(planned):
    return summary_of(planned, learner_tables(planned))["power"].query("test != 'other_measure'")


def flagged_in(planned, seed):
    trials = simulate(planned.material, planned.design, planned.participants, seed)["trials"]
    return prepare(trials, planned.material, planned.design, planned.conditions, planned.exclude)["flagged"]


def only(monkeypatch, effect, practice):
    monkeypatch.setattr("seqknow.study.power.replicate.scenarios", lambda _: [variants.Scenario(effect, practice)])


@pytest.mark.parametrize("cells", [["subject", "block"], ["block"]], ids=["by person", "pooled"])
def test_a_cell_is_the_study_run_at_that_size(cells):
    exclude = [{"rule": "errors"}, {"rule": "sd", "limit": 2, "by": cells}]
    planned = study(exclude=exclude, anovas={"test": {"within": ["sequence"]}}, grid={"sizes": [6, 11], "effects": [1]})
    report = run_anovas(flagged_in(planned, derive(SEED, "power", 1, 1.0, True)), planned.anovas)["univariate"]
    cell = results_of(planned).query("test == 'learning' and effect == 1 and size == 6")
    assert cell["p"].item() == pytest.approx(report["p"].item(), rel=1e-9)


@pytest.mark.parametrize("measure", ["mean_rt", "median_rt"])
@pytest.mark.parametrize("growth", ["univariate", "multivariate"])
def test_each_test_is_a_term_of_the_reports_anovas(measure, growth):
    """With the ANOVAs' own exclusions, the control of reversals, and more people in one order than in the other."""
    rt = {"measure": measure, "within": ["block", "regularity"], "exclude": [{"rule": "errors"}, {"rule": "mad"}]}
    generation = {"task": "generation", "measure": "regular_rate", "within": ["instruction"], "between": ["order"]}
    planned = study(
        {"growth": {"test": growth}},
        MIXED["design"] | {"test": {"trials": 40}, "groups": {"all": {"size": 7}}},
        {"sizes": [7], "effects": [1]},
        material=MIXED["material"],
        anovas={"rt": rt, "generation": generation},
    )
    seed = derive(SEED, "power", 1, 1.0, True)
    flagged = flagged_in(planned, seed)
    report = run_anovas(flagged, planned.anovas)
    terms = report["univariate"].set_index("term")
    pillai = report["multivariate"].query("test == 'Pillai'").set_index("term")
    ours = results_of(planned).query("effect == 1").set_index("test")
    assert ours["p"]["learning"] == pytest.approx(terms["p"]["regularity"])
    assert ours["p"]["instruction"] == pytest.approx(terms["p"]["instruction"])
    assert ours["estimate"]["instruction"] > 0
    theirs = terms["gg_p"] if growth == "univariate" else pillai["p"]
    assert ours["p"]["growth"] == pytest.approx(theirs["block:regularity"])
    assert ours["partial_eta_sq"]["learning"] == pytest.approx(terms["partial_eta_sq"]["regularity"])

    slower = planned.model_copy(update={"participants": planned.participants.model_copy(update={"rate": 0.0025})})
    others = flagged_in(slower, derive(seed, "comparison"))
    both = pd.concat([flagged, others.assign(subject="b" + others["subject"].astype(str), group="slower")])
    by_group = {"rt": planned.anovas["rt"].model_copy(update={"between": ["group"]})}
    terms = run_anovas(both.reset_index(drop=True), by_group)["univariate"].set_index("term")
    assert ours["p"]["group"] == pytest.approx(terms["p"]["group:regularity"])


def test_results_depend_neither_on_the_batch_nor_on_the_other_sizes():
    def run(sizes, numbers):
        design = {"blocks_per_session": 3, "random_blocks": [3], "groups": {"a": {"size": 2, "generation": RUNS}}}
        material = {"cycle": "121342314324"}  # with enough trigrams for a partial correlation
        return results_of(study(design=design, grid={"sizes": sizes, "effects": [1]}, material=material), numbers)

    whole = run([3, 4], [1, 2])
    assert set(whole.dropna(subset="estimate")["test"]) == {"learning", "group", "distance", "correlation"}
    second = whole.query("size == 3 and replication == 2").reset_index(drop=True)
    pd.testing.assert_frame_equal(run([3], [2]), second, check_exact=True)


def test_without_learning_the_tests_keep_their_level(monkeypatch):
    only(monkeypatch, 0.0, practice=True)
    design = MIXED["design"] | {"trials": 40, "blocks_per_session": 3, "test": {"trials": 30}}
    grid = {"effects": [1], "replications": 60}
    tests = results_of(study({"comparison": {}}, design, grid, material=MIXED["material"]))
    assert set(tests["test"]) == {"learning", "growth", "group", "instruction"}
    assert (tests["p"] < 0.05).groupby(tests["test"]).sum().max() <= stats.binom.ppf(0.998, 60, 0.05)
    assert all(stats.kstest(p, "uniform").pvalue > 0.005 for _, p in tests.groupby("test")["p"])


def test_a_paired_contrast_has_the_power_of_the_noncentral_t(monkeypatch):
    only(monkeypatch, 1.0, practice=True)
    sizes = np.array([4, 10])
    grid = {"sizes": sizes.tolist(), "effects": [1], "replications": 120}
    planned = study({"comparison": None}, grid=grid, participants={"practice_ms": 0, "rate_sd": 0})
    # The effect size comes from other people, by plain means.
    many = variants.resized(planned.design, "all", 1200, 2)
    trials = simulate(planned.material, many, planned.participants, 1)["trials"]
    effects = trials.groupby(["subject", "block"])["rt"].mean().unstack().diff(axis=1)[2]
    shift = effects.mean() / effects.std() * np.sqrt(sizes)
    critical = stats.t.isf(0.025, sizes - 1)
    expected = stats.nct.sf(critical, sizes - 1, shift) + stats.nct.cdf(-critical, sizes - 1, shift)
    assert 0.1 < expected[0] < expected[1] - 0.2 < 0.75
    found = (results_of(planned).set_index("size")["p"] < 0.05).groupby("size").mean()
    assert np.all(np.abs(found - expected) < 3 * np.sqrt(expected * (1 - expected) / 120))


def test_by_default_people_differ_as_real_ones_do_and_effects_can_be_in_ms():
    grid = {"sizes": [600], "effects_ms": [30], "effects": None}
    planned = study({"growth": None}, MIXED["design"], grid, material=MIXED["material"], participants={})
    tables = learner_tables(planned)
    multiple, _, rate_sd = tables["power_rates"].iloc[0, 1:]
    assert tables["power_tests"].query("effect > 0")["estimate"].tolist() == pytest.approx([30, 15], abs=3)

    # Two halves of the same people's trials share only what is true of each person.
    people = planned.participants.model_copy(update={"rate": multiple * planned.participants.rate, "rate_sd": rate_sd})
    many = variants.resized(planned.design, "all", 1000, 4)
    trials = flagged_in(planned.model_copy(update={"participants": people, "design": many}), 1)
    trials = trials[trials["regularity_confound"].isna()]
    means = trials.groupby(["subject", trials["trial"] % 2, "regularity"], observed=True)["rt"].mean().unstack()
    halves = (means["irregular"] - means["regular"]).unstack()
    assert np.sqrt(halves.cov().iloc[0, 1]) / halves.mean().mean() == pytest.approx(USUAL_SPREAD, abs=0.07)


def test_the_papers_keep_their_own_spread_and_have_their_own_designs_in_the_grid():
    for paper in load_config()[0].studies.values():
        grid = paper.power.full
        assert plan_of(paper, grid).spread is None
        assert paper.design.blocks in grid.blocks and paper.design.groups[paper.power.group].size in grid.sizes


def test_practice_inflates_false_positives_when_the_random_block_is_last():
    people = {"practice_ms": 200, "practice_trials": 100, "rate_sd": 0}
    grid = {"sizes": [12], "effects": [1], "replications": 15}
    null = power_of(study({"comparison": None}, grid=grid, participants=people)).query("effect == 0")
    assert null["inflated"].tolist() == [False, True]
    assert null["estimate"].iloc[1] < -10


def test_a_group_that_does_not_learn_differs_by_the_whole_effect():
    tests = results_of(study({"comparison": {"rate": 0}}, grid={"sizes": [20], "effects": [10]})).query("effect == 10")
    learning, group = tests["estimate"]
    assert group == pytest.approx(learning, rel=0.2) and (tests["p"] < 0.001).all()


def test_a_shorter_training_keeps_its_test_at_the_end():
    design = {"blocks_per_session": 12, "random_blocks": [11]}
    planned = study({"comparison": None}, design, {"blocks": [3, 14], "effects": [1]})
    assert variants.resized(planned.design, "all", 5, 6).random_blocks == [5]
    assert plan_of(planned, planned.power.grid).contrasts["learning"].tested_blocks(6, [5]) == [4, 5, 6]
    short, long = results_of(planned).query("effect == 1").sort_values("blocks")["estimate"]
    assert 0 < short < long


def test_whole_sessions_are_a_prefix_and_a_schedule_goes_on():
    groups = {"a": {"size": 2, "schedule": {"noise": [0.1, 0.2]}}}
    design = study(design={"sessions": 2, "random_blocks": [2, 4], "groups": groups}).design
    short, long = (variants.resized(design, "a", 2, blocks) for blocks in (2, 5))
    assert (short.random_blocks, short.groups["a"].schedule) == ([2], {"noise": [0.1]})
    assert long.groups["a"].schedule == {"noise": [0.1, 0.2, 0.2]}


@pytest.mark.parametrize("material", [{"asrt": "1r2r4r3r"}, {"cycle": "1234", "noise": 0.2}])
def test_the_material_gives_the_contrast_where_no_block_is_random(material):
    planned = study({"comparison": None}, {"random_blocks": [], "trials": 600}, {"effects": [10]}, material=material)
    assert results_of(planned).query("effect == 10 and test == 'learning'")["estimate"].item() > 10


def test_the_follow_up_has_its_test_of_generation_after_each_length():
    grid = {"sizes": [12], "blocks": [2, 9], "effects": [1], "effects_ms": None, "replications": 1}
    changes = {"participants": {"rate_sd": 0}, "power": {"grid": grid}}
    planned = load_config([ROOT / "examples" / "follow_up" / "study.yaml"], {"study": changes})[0].study
    tests = results_of(planned)
    assert tests["p"].notna().all() and set(tests["test"]) == {"learning", "growth", "group", "instruction"}
    for test in ("learning", "instruction"):
        short, long = tests[(tests["test"] == test) & (tests["effect"] == 1)].sort_values("blocks")["estimate"]
        assert 0 < short < long


def test_an_anova_that_selects_blocks_serves_only_at_its_own_length():
    anovas = {"test": {"where": "block >= 2", "within": ["sequence"], "measure": "median_rt"}}
    planned = study({"full": {"blocks": [3, 6]}}, {"blocks_per_session": 3, "random_blocks": [3]}, anovas=anovas)
    assert plan_of(planned, planned.power.grid).contrasts["learning"].anova == "test"
    assert plan_of(planned, planned.power.full).contrasts["learning"].near_random


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"power": {"group": "al"}}, "power.group: the design has no group 'al'. Did you mean 'all'"),
        ({"power": {"learning": {"factor": "sequense"}}}, "power.learning.*Did you mean 'sequence'"),
        ({"power": {"learning": {"anova": "rt"}}}, "power.learning.anova: the study has no ANOVA of RTs called 'rt'"),
        ({"design": {"random_blocks": []}}, "'regularity' needs two levels"),
        ({"grid": {"effects_ms": [5000]}}, "no learning rate that gives an effect of 5000 ms"),
        ({"grid": {"effects_ms": [20], "effects": [1]}}, "give effects or effects_ms, not both"),
        ({"grid": {"blocks": [1]}}, "power.grid: .*no grammatical"),
        ({"grid": {"sizes": [10_000], "blocks": [100]}}, "power.grid: .*the limit is 20,000,000"),
        ({"grid": {"sizes": [100_000]}}, "power.grid.sizes.*10000"),
        ({"grid": {"blocks": [1_000_000]}}, "power.grid.blocks.*10000"),
    ],
)
def test_a_plan_that_cannot_be_run_is_named(sections, message):
    with pytest.raises(InputError, match=message):
        results_of(study(**sections))
