import numpy as np
import pytest

from seqknow.design.counterbalance import key_places
from seqknow.design.settings import Design
from seqknow.design.stimuli import grammar_of, plans
from seqknow.design.timeline import timeline, trial_table
from seqknow.errors import InputError
from seqknow.papers.config import load_config
from seqknow.settings import validated


@pytest.fixture(scope="module")
def config():
    return load_config()[0]


def table_of(study, seed=0):
    people = list(plans(study.material, study.design, seed))
    lines = [timeline(plan, study.design) for plan in people]
    return trial_table(people, lines, study.design, grammar_of(study.material).symbols)


def test_online_generation_has_the_papers_lengths_and_totals(config):
    trials = table_of(config.visser2007)
    assert trials.groupby("subject").size().tolist() == [9480] * 7 + [12000] * 8
    runs = trials[trials.group == "Experiment 2"].groupby(["task", "subject", "block", "run"]).size()
    for task, (count, total, least, most) in {"rt": (20, 395, 17, 23), "generation": (19, 105, 3, 7)}.items():
        assert (runs[task].min(), runs[task].max()) == (least, most)
        assert runs[task].groupby(["subject", "block"]).agg(["size", "sum"]).eq([count, total]).all(axis=None)


def test_every_sixth_block_is_random_and_nothing_repeats(config):
    study = config.visser2007
    stimuli = next(plans(study.material, study.design, 0)).stimuli
    grammar = grammar_of(study.material)
    illegal = [not grammar.probability(np.array(grammar.symbols)[block]) for block in stimuli]
    assert (np.flatnonzero(illegal) + 1).tolist() == [6, 12, 18, 24]
    assert np.diff(stimuli).all()


def test_incremental_embeddings_grow_until_they_match_flat(config):
    trials = table_of(config.cleeremans1997)
    outer = trials.stimulus.isin(list("ABC")).groupby([trials.group, trials.session]).mean()
    loop = np.repeat([0.222, 0.333, 0.444, 0.555, 0.666], 2)
    np.testing.assert_allclose(outer["Incremental"], (1 - loop) / (2 - loop), atol=0.01)
    np.testing.assert_allclose(outer["Flat"], 0.25, atol=0.01)


def test_each_group_holds_a_latin_square(config):
    study = config.cleeremans1997
    square = np.array([key_places(plan.mapping, 6, plan.seed) for plan in plans(study.material, study.design, 0)])
    for rows in (square[:6], square[:6].T, square[6:].T):
        assert (np.sort(rows) == np.arange(6)).all()


def test_streams_do_not_depend_on_other_people_or_blocks(config):
    study, values = config.visser2007, config.visser2007.design.model_dump()
    values["groups"]["Experiment 1"]["size"] = 2
    values["random_blocks"] = [1, 6, 12, 18, 24]
    usual, changed = (list(plans(study.material, design, 0)) for design in (study.design, Design(**values)))
    assert (usual[-1].stimuli[1:] == changed[-1].stimuli[1:]).all()
    assert len({block.tobytes() for plan in usual for block in plan.stimuli}) == 15 * 24


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"random_blocks": [25]}, "there are 24 blocks"),
        ({"trials": 100}, "20 runs of 17 to 23 trials cannot total 100"),
        ({"trials": 10**9}, "the limit is"),
        ({"groups": {"a": {"size": 1, "schedule": {"loop": [0.5]}}}}, "needs 4 values"),
    ],
)
def test_an_impossible_design_is_named(config, changes, message):
    with pytest.raises(InputError, match=message):
        validated(Design, config.visser2007.design.model_dump() | changes)
