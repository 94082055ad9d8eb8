import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow.analysis.anovas.stage import run_anovas
from seqknow.errors import InputError
from seqknow.seeds import derive
from seqknow.settings import validated
from seqknow.study.config import Study
from seqknow.study.power import planning, variants
from seqknow.study.power.replicate import replicate
from seqknow.study.power.summary import summarise
from seqknow.study.prepare import prepare
from seqknow.study.simulate import simulate

RUNS = {"runs": 5, "trials": 25, "length": [3, 7], "rt_length": [15, 25]}


def study(power=(), design=(), **changes):
    own = {"blocks_per_session": 2, "trials": 120, "random_blocks": [2], "groups": {"all": {"size": 6}}}
    values = {"material": {"cycle": "121342"}, "design": own | dict(design), "power": dict(power)}
    return validated(Study, values | changes)


def run(own, numbers, sizes=(6,), lengths=None, effects=(1,)):
    plan = variants.settled(own.power, own.material, own.design)
    sections = planning.power_pipeline(own, plan, starts=3), own.design, own.participants, own.exclude
    return replicate(*sections, plan, sizes, lengths or [own.design.blocks], effects, numbers, 7)["power_tests"]


def power_of(tests):
    return summarise(tests, 0.05, 0.8)["power"].set_index(["test", "effect", "practice", "size"])


@pytest.mark.parametrize("cells", [["subject", "block"], ["block"]], ids=["own", "pooled"])
def test_a_cell_is_the_study_run_at_that_size(cells):
    exclude = [{"rule": "errors"}, {"rule": "sd", "limit": 2, "by": cells}]
    own = study(exclude=exclude, anovas={"test": {"within": ["sequence"]}})
    trials = simulate(own.material, own.design, own.participants, derive(7, "power", 3, 1.0, True))["trials"]
    flagged = prepare(trials, own.material, own.design, own.conditions, own.exclude)["flagged"]
    cell = run(own, [3], sizes=[6, 11]).query("test == 'learning' and effect == 1 and size == 6")
    assert cell["p"].item() == pytest.approx(run_anovas(flagged, own.anovas)["univariate"]["p"].item(), rel=1e-9)


def test_results_depend_neither_on_the_batch_nor_on_the_other_sizes():
    own = study(
        material={"cycle": "121342314324"},  # with enough trigrams for a partial correlation
        design={"blocks_per_session": 3, "random_blocks": [3], "groups": {"a": {"size": 2, "generation": RUNS}}},
    )
    whole = run(own, [1, 2], sizes=[3, 4])
    assert set(whole.dropna(subset="estimate")["test"]) == {"learning", "group", "distance", "correlation"}
    batches = pd.concat([run(own, [number], sizes=[3, 4]) for number in (1, 2)], ignore_index=True)
    pd.testing.assert_frame_equal(batches, whole, check_exact=True)
    first = whole.query("size == 3 and replication == 1").reset_index(drop=True)
    pd.testing.assert_frame_equal(run(own, [1], sizes=[3]), first, check_exact=True)


def test_without_learning_or_practice_the_anovas_keep_their_level(monkeypatch):
    monkeypatch.setattr("seqknow.study.power.replicate.scenarios", lambda _: [variants.Scenario(0.0, False)])
    tests = run(study(exclude=[{"rule": "errors"}]), range(250))
    low, high = stats.binom.interval(0.99, 250, 0.05)
    assert power_of(tests)["significant"].between(low, high).tolist() == [True, True]
    assert all(stats.kstest(p, "uniform").pvalue > 0.01 for _, p in tests.groupby("test")["p"])


def test_a_paired_contrast_has_the_power_of_the_noncentral_t(monkeypatch):
    monkeypatch.setattr("seqknow.study.power.replicate.scenarios", lambda _: [variants.Scenario(1.0, True)])
    own, sizes = study({"comparison": None}, participants={"practice_ms": 0}), np.array([4, 10])
    # The effect size comes from other people, by plain means.
    many = variants.resized(own.design, "all", 3000, 2)
    means = simulate(own.material, many, own.participants, 1)["trials"].groupby(["subject", "block"])["rt"].mean()
    effects = means.unstack().diff(axis=1)[2]
    shift, critical = effects.mean() / effects.std() * np.sqrt(sizes), stats.t.isf(0.025, sizes - 1)
    expected = stats.nct.sf(critical, sizes - 1, shift) + stats.nct.cdf(-critical, sizes - 1, shift)
    assert 0.1 < expected[0] < expected[1] - 0.2 < 0.75

    power = power_of(run(own, range(300), sizes=sizes.tolist()))
    assert np.all(np.abs(power["power"] - expected) < 3 * np.sqrt(expected * (1 - expected) / 300))


def test_practice_inflates_false_positives_when_the_random_block_is_last():
    own = study({"comparison": None}, participants={"practice_ms": 200, "practice_trials": 100})
    null = power_of(run(own, range(15), sizes=[12], effects=[]))
    assert null["inflated"].tolist() == [False, True]
    assert null["estimate"].iloc[1] < -10


def test_a_slower_group_has_the_smaller_effect():
    tests = run(study({"comparison": {"rate": 0}}), [1], sizes=[20], effects=[10]).query("effect == 10")
    learning, group = tests["estimate"]
    assert group == pytest.approx(learning, rel=0.2) and (tests["p"] < 0.001).all()


def test_a_shorter_training_keeps_its_test_at_the_end():
    own = study({"comparison": None}, {"blocks_per_session": 12, "random_blocks": [11]})
    assert variants.resized(own.design, "all", 5, 6).random_blocks == [5]
    assert variants.tested_blocks(variants.settled(own.power, own.material, own.design).learning, own.design, 6) == [
        4,
        5,
        6,
    ]
    short, long = run(own, [1], lengths=[3, 14]).query("effect == 1").sort_values("blocks")["estimate"]
    assert 0 < short < long


def test_whole_sessions_are_a_prefix_and_a_schedule_goes_on():
    groups = {"a": {"size": 2, "schedule": {"noise": [0.1, 0.2]}}}
    design = study(design={"sessions": 2, "random_blocks": [2, 4], "groups": groups}).design
    short, long = (variants.resized(design, "a", 2, blocks) for blocks in (2, 5))
    assert (short.random_blocks, short.groups["a"].schedule) == ([2], {"noise": [0.1]})
    assert long.groups["a"].schedule == {"noise": [0.1, 0.2, 0.2]}


@pytest.mark.parametrize("material", [{"asrt": "1r2r4r3r"}, {"cycle": "1234", "noise": 0.2}])
def test_the_material_gives_the_contrast_where_no_block_is_random(material):
    own = study({"comparison": None}, {"random_blocks": [], "trials": 600}, material=material)
    assert run(own, [1], effects=[10]).query("effect == 10")["estimate"].item() > 10


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"power": {"group": "al"}}, "power.group: the design has no group 'al'. Did you mean 'all'"),
        ({"power": {"learning": {"factor": "sequense"}}}, "power.learning.*Did you mean 'sequence'"),
        ({"design": {"random_blocks": []}}, "'regularity' needs two levels"),
    ],
)
def test_a_plan_that_cannot_be_run_is_named(sections, message):
    with pytest.raises(InputError, match=message):
        run(study(**sections), [1])


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({"blocks": [1]}, "power.grid: .*no grammatical"),
        ({"sizes": [10_000], "blocks": [100]}, "power.grid: .*the limit is 20,000,000"),
        ({"sizes": [100_000]}, "power.grid.sizes.*10000"),
        ({"blocks": [1_000_000]}, "power.grid.blocks.*10000"),
    ],
)
def test_an_impossible_grid_is_refused_with_the_config(grid, message):
    with pytest.raises(InputError, match=message):
        study({"grid": grid})
