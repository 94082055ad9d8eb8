"""Ordinary studies pass."""

from functools import partial

import numpy as np
import pytest

from seqknow.papers.config import load_config
from seqknow.study.simulate import simulate
from tests.study.cross_examination.labs import (
    NOISY_RULE,
    OTHER,
    TRAINED,
    alternating,
    by_cycle,
    by_rule,
    examined,
    in_random_order,
    lab,
    on_a_ring,
    stops,
)

RING = {"graph": [[node, node % 6 + 1] for node in range(1, 7)]}
MATERIALS = [
    (by_rule, NOISY_RULE, "1234"),
    (partial(by_rule, noise=0.05), NOISY_RULE | {"noise": 0.05}, "1234"),
    (partial(by_rule, noise=0.4), NOISY_RULE | {"noise": 0.4}, "1234"),
    (by_cycle, {"second_order": TRAINED}, "1234"),
    (partial(by_cycle, cycle="4231324321"), {"cycle": "4231324321"}, "1234"),
    (alternating, {"asrt": "2r1r3r4r"}, "1234"),
    (on_a_ring, RING, "123456"),
    (partial(in_random_order, symbols="123"), {"random": "123"}, "123"),
    (by_rule, None, "1234"),
]


def clean_study(seed):
    """The trials and the config of a study that has some of the ordinary things, by chance."""
    rng = np.random.default_rng(seed)

    def happens():
        return rng.random() < 0.3

    source, material, symbols = MATERIALS[seed % len(MATERIALS)]
    people = rng.choice([1, 2, 3, 6, 12, 20])
    blocks = rng.choice([1, 2, 4, 8])
    random_block = blocks - 1 if happens() else None
    controls = people // 2 if happens() else 0
    warm_up = 5 if happens() else 0

    def trained(rng, trials):
        return [*in_random_order(rng, warm_up, symbols), *source(rng, trials - warm_up)]

    random = partial(in_random_order, symbols=symbols)
    trials = lab(
        lambda subject, block: random if block == random_block or subject <= controls else trained,
        people,
        blocks,
        trials=rng.choice([24, 48, 85, 120]),
        seed=seed,
        speed=rng.choice([280, 450, 1200, 3000]),
        errors=rng.choice([0, 0.03, 0.1, 0.3]),
        spread=rng.choice([0.06, 0.25, 0.6]),
    )
    sections = {"material": material}
    if controls:
        trials["group"] = np.where(trials["subject"] <= controls, "control", "trained")
    if random_block and happens():
        sections["conditions"] = {"columns": {"sequence": f"'random' if block == {random_block} else 'trained'"}}
    if happens():  # someone slow
        trials.loc[trials["subject"] == 1, "rt"] *= 3
    if happens():  # a coarse clock
        trials["rt"] = np.ceil(trials["rt"] / 16) * 16
    if happens():  # a few pauses
        trials.loc[rng.choice(len(trials), 3), "rt"] = [20_000, 180_000, 1_200_000]
    if happens():  # a response that has nothing to do with the stimulus
        trials["response"] = rng.choice(list(rng.choice(["fj", "12", symbols])), len(trials))
    if happens():  # timeouts
        missed = rng.random(len(trials)) < 0.2
        trials.loc[missed, ["response", "correct", "rt"]] = [None, False, rng.choice([np.nan, 0, 5000, 99_999])]
    if happens():
        trials = trials.drop(columns=rng.choice(["rt", "response"]))
        sections["exclude"] = []
    return trials, sections


def test_two_hundred_clean_studies():
    stopped = {}
    for seed in range(200):
        trials, sections = clean_study(seed)
        stopped[seed] = stops(trials, **sections)
    assert {seed: message for seed, message in stopped.items() if message} == {}


@pytest.mark.parametrize("other", [in_random_order, partial(by_rule, cycle=OTHER)])
def test_a_block_that_everyone_shares_is_remarked_on_unless_it_is_declared(other):
    trials = lab(lambda subject, block: other if block == 3 else by_rule)
    stopped, (remark,) = examined(trials, material=NOISY_RULE)
    assert not stopped and remark.startswith("In 'block' = '3' the stimuli do not follow the material")
    conditions = {"columns": {"sequence": "'transfer' if block == 3 else 'training'"}}
    assert examined(trials, material=NOISY_RULE, conditions=conditions) == ("", [])


def test_declared_stretches_may_lie_within_blocks_and_differ_between_people():
    def mixed(rng, trials):
        return [*in_random_order(rng, 24), *by_cycle(rng, 48), *in_random_order(rng, 24)]

    trials = lab(lambda subject, block: mixed if block == subject % 4 + 1 else by_cycle)
    is_random = (trials["block"] == trials["subject"] % 4 + 1) & ~trials["trial"].between(25, 72)
    assert stops(trials, material={"cycle": TRAINED})
    assert not stops(trials.assign(sequence=np.where(is_random, "R", "S")), material={"cycle": TRAINED})


@pytest.mark.parametrize("column", ["group", "condition"])
def test_a_control_group_is_remarked_on(column):
    trials = lab(lambda subject, block: in_random_order if subject > 4 else by_rule)
    trials[column] = np.where(trials["subject"] > 4, "control", "trained")
    anovas = {"rt": {"within": ["block"], "between": [column]}}
    remark = f"The stimuli of {column!r} = 'control' come in random order throughout, as in a control group."
    assert examined(trials, material=NOISY_RULE, anovas=anovas) == ("", [remark])


def test_a_group_of_patients_may_be_ten_times_as_slow():
    trials = lab()
    trials["group"] = np.where(trials["subject"] > 6, "patients", "controls")
    assert not stops(trials.assign(rt=trials["rt"] * np.where(trials["subject"] > 6, 10, 1)))


def test_the_right_key_after_the_deadline_may_count_as_an_error():
    trials = lab(errors=0)
    assert not stops(trials.assign(correct=trials["rt"] < 600))


def test_made_up_rts_are_remarked_on():
    trials = lab()
    stopped, (remark,) = examined(trials.assign(rt=400.0 + trials["trial"]))
    assert not stopped and "made the RTs up" in remark


def test_a_judgement_of_the_stimulus_need_not_equal_it():
    trials = lab()
    is_odd = trials["stimulus"].isin(["1", "3"]) == trials["correct"]
    assert not stops(trials.assign(response=np.where(is_odd, "1", "2")))
    assert not stops(trials.assign(response=np.where(is_odd, "odd", "even")), {"keys": {"f": "odd", "j": "even"}})


@pytest.mark.parametrize("name", ["visser2007", "cleeremans1997"])
def test_the_papers_simulated_trials_pass_as_raw_data(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paper = load_config()[0].studies[name]
    trials = simulate(paper.material, paper.design, paper.participants, 1)["trials"]
    assert examined(trials, material=paper.material, design=paper.design, exclude=paper.exclude) == ("", [])
