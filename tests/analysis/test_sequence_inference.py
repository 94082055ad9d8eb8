from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.analysis.sequence_inference import decided_sequence
from seqknow.material import Material
from tests.biased_people import draw_stimuli
from tests.study.cross_examination.labs import OTHER, TRAINED, in_random_order
from tests.study.samples import flag, study

SEEDS = st.integers(0, 10_000)


def by_last_symbol(rng, trials, cycle, noise):
    shown = [rng.choice(list(cycle))]
    for is_deviant in rng.random(trials - 1) < noise:
        due = cycle[(cycle.index(shown[-1]) + 1) % len(cycle)]
        shown.append(rng.choice(sorted(set(cycle) - {due, shown[-1]})) if is_deviant else due)
    return shown


def found_in(blocks, **material):
    """`blocks` are rows of stimuli from 0."""
    blocks = np.asarray(blocks)
    starts = np.arange(blocks.size) % blocks.shape[1] == 0
    sequence = decided_sequence(Material(**material), blocks.ravel(), starts)
    return sequence and "".join(str(code + 1) for code in sequence)


def is_a_round_of(found, cycle):
    return found is not None and len(found) == len(cycle) and found in cycle + cycle


@given(st.permutations("123456").map("".join), SEEDS)
def test_a_first_order_rule_is_found(cycle, seed):
    shown = np.array(by_last_symbol(np.random.default_rng(seed), 400, cycle, 0.4), int) - 1
    assert is_a_round_of(found_in([shown], first_order="123456", noise=0.4), cycle)


@given(
    kind=st.sampled_from(["cycle", "second_order"]),
    form=st.sampled_from([TRAINED, OTHER, "123243142134"]),
    keys=st.permutations("1234").map("".join),
    noise=st.sampled_from([0, 0.15]),
    seed=SEEDS,
)
def test_a_cycle_or_a_second_order_rule_of_any_form_is_found_despite_a_random_block(kind, form, keys, noise, seed):
    cycle = form.translate(str.maketrans("1234", keys))
    is_random = np.broadcast_to((np.arange(5) == 0)[:, None], (1, 5, 100))
    shown = draw_stimuli({kind: cycle, "noise": noise}, is_random, np.random.default_rng(seed))[0][0]
    assert is_a_round_of(found_in(shown, **{kind: TRAINED}, noise=noise), cycle)


@given(st.permutations("1234").map("".join), st.integers(0, 6), SEEDS)
def test_an_asrt_pattern_is_found_however_blocks_open(pattern, warm_up, seed):
    is_random = np.broadcast_to(np.arange(85) < warm_up, (1, 2, 85))
    shown = draw_stimuli({"asrt": pattern}, is_random, np.random.default_rng(seed))[0][0]
    assert is_a_round_of(found_in(shown, asrt="1r2r3r4r"), pattern)


@pytest.mark.parametrize(
    "material", [{"first_order": "1234"}, {"second_order": TRAINED}, {"cycle": TRAINED}, {"asrt": "1234"}]
)
@given(blocks=st.integers(1, 8), trials=st.integers(1, 120), seed=SEEDS)
def test_random_order_decides_nothing(material, blocks, trials, seed):
    rng = np.random.default_rng(seed)
    shown = np.array([in_random_order(rng, trials) for _ in range(blocks)], int) - 1
    assert found_in(shown, **material) is None


@pytest.mark.parametrize("kind", ["cycle", "second_order"])
def test_two_sequences_in_equal_parts_decide_nothing(kind):
    shown = np.array([list(TRAINED * 8), list(OTHER * 8)], int) - 1
    assert found_in(shown, **{kind: TRAINED}) is None


@given(SEEDS, st.sampled_from([None, "25"]))
def test_the_closest_rule_is_that_of_a_search_through_all(seed, including):
    shown = "".join(in_random_order(np.random.default_rng(seed), 60, "12345"))
    cycles = ["1" + "".join(order) for order in permutations("2345")]
    cycles = [cycle for cycle in cycles if (including or "") in cycle + cycle]
    followed = {cycle: sum(shown[trial : trial + 2] in cycle + cycle for trial in range(59)) for cycle in cycles}
    best = max(cycles, key=lambda cycle: (followed[cycle], cycle))
    material = {"first_order": "12345", "assignment": "closest", "including": including}
    flagged = flag(pd.DataFrame({"subject": 1, "stimulus": list(shown)}), study(material=material))
    assert set(flagged["inferred_sequence"]) == {" ".join(best)}
    assert (flagged["regularity"] == "regular").sum() == followed[best]
