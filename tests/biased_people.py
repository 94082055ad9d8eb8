"""People who learn nothing but have ordinary biases, simulated with none of seqknow's code.

They are slow on reversals (A-B-A), fast on repeats, unequal from key to key, and faster with practice. They err more
where they are slow. When they generate, they avoid reversals and repeats, and favour some keys.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

# Each as a config gives it. Symbols are the digits from 1.
MATERIALS = {
    "asrt": {"asrt": "2r1r3r4r"},
    "second_order": {"second_order": "121342314324", "noise": 0.15},
    "noisy_cycle": {"cycle": "121342314324", "noise": 0.15},
    "random": {"random": "1234", "avoid": []},
}


@dataclass(frozen=True)
class Biases:
    """In ms. Each person's differ from these by `spread`, as an SD."""

    reversal: float = 25
    repeat: float = -30
    keys: tuple[float, ...] = (20, -10, -15, 5, 10, -10)  # shared by everybody, as those of the fingers are
    practice: float = 60  # lost from the first trial to the last, quickly at first
    spread: float = 8


@dataclass(frozen=True)
class Habits:
    """In generation, the odds of a response against an ordinary one. Each person's differ by `spread`, in log odds."""

    reversal: float = 0.4
    repeat: float = 0.2
    keys: tuple[float, ...] = (1, 1, 1, 1, 1, 1)
    spread: float = 0.3


USUAL_BIASES = Biases()
USUAL_HABITS = Habits()


def biased_people(
    material,
    seed,
    people=20,
    blocks=4,
    trials=120,
    effect=0,
    biases=USUAL_BIASES,
    random_blocks=(),
    warm_up=0,
    generated=0,
    habits=USUAL_HABITS,
    knowledge=0,
):
    """A trial table: subject, block, trial, task, stimulus, response, correct and rt.

    `material` is like one of MATERIALS. `random_blocks` are in random order, and so are the first `warm_up` trials of
    each block. The column `was_due` says whether the rule gave the stimulus, and `was_learnable` whether the rule would
    have: for an ASRT, these are the pattern trials and the high-frequency triplets. Learnable trials are `effect` ms
    faster. With `generated`, a last block has so many generation trials. The share `knowledge` follow the rule.
    """
    rng = np.random.default_rng(seed)
    is_random = np.isin(np.arange(1, blocks + 1), random_blocks)[:, None] | (np.arange(trials) < warm_up)
    stimuli, due, learnable = draw_stimuli(material, np.broadcast_to(is_random, (people, blocks, trials)), rng)
    symbols = count_symbols(material)

    delay = _delays(stimuli, symbols, biases, rng) - effect * learnable
    rt = rng.normal(420, 40, (people, 1, 1)) + delay + rng.normal(0, 35, delay.shape) + rng.exponential(50, delay.shape)
    correct = rng.random(delay.shape) > 0.05 * np.exp(delay / 80)
    responses = np.where(correct, stimuli, (stimuli + rng.integers(1, symbols, delay.shape)) % symbols)

    columns = {"correct": correct, "rt": rt.round(), "was_due": due, "was_learnable": learnable}
    table = _table("rt", 1, symbols, stimuli, responses, columns)
    if not generated:
        return table
    made = generate(symbols, (people, 1, generated), habits, rng, _rule(material), knowledge)
    generation = _table("generation", blocks + 1, symbols, np.full_like(made, -1), made, {})
    table = pd.concat([table.astype({"correct": "boolean"}), generation])
    return table.sort_values("subject", kind="stable", ignore_index=True)


def count_symbols(material):
    return int(max(_digits(material))) + 1


def draw_stimuli(material, is_random, rng):
    """Stimuli from 0, whether each was due, and whether it was learnable. All are people x blocks x trials."""
    sequence = _digits(material)
    symbols = count_symbols(material)
    avoid = [] if "asrt" in material else material.get("avoid", ["repeats"])
    rule = np.full((symbols, symbols), -1)
    rule[np.roll(sequence, 2), np.roll(sequence, 1)] = sequence
    follower = np.full(symbols, -1)
    follower[np.roll(sequence, 1)] = sequence

    shape = is_random.shape[:-1]
    stimuli = np.empty(is_random.shape, int)
    due = np.zeros(is_random.shape, bool)
    learnable = np.zeros(is_random.shape, bool)
    place = rng.integers(len(sequence), size=shape) * (2 if "asrt" in material else 1)
    before, last = sequence[(place - 2) % len(sequence)], sequence[(place - 1) % len(sequence)]
    for trial in range(is_random.shape[-1]):
        in_order = ~is_random[..., trial]
        odds = _odds(symbols, last, before, repeat="repeats" not in avoid, reversal="reversals" not in avoid)
        if "asrt" in material:
            expected = follower[before]
            wanted = np.where(place % 2 == 0, sequence[place // 2 % len(sequence)], -1)
        elif "cycle" in material:
            wanted = sequence[place % len(sequence)]
            expected = np.where(in_order, wanted, rule[before, last])
            if "repeats" in avoid:  # a deviant is not the symbol that is due next
                odds[_marks(symbols, np.where(in_order, sequence[(place + 1) % len(sequence)], -1))] = 0
        elif "second_order" in material:
            expected = wanted = rule[before, last]
        else:
            expected = wanted = np.full(shape, -1)
        wanted = np.where(in_order, wanted, -1)
        odds[_marks(symbols, wanted)] = 0
        due[..., trial] = (wanted >= 0) & (rng.random(shape) >= material.get("noise", 0))
        stimuli[..., trial] = np.where(due[..., trial], wanted, _choose(odds, rng))
        learnable[..., trial] = stimuli[..., trial] == expected
        before, last = last, stimuli[..., trial]
        place = place + in_order
    return stimuli, due, learnable


def generate(symbols, shape, habits, rng, rule=None, knowledge=0):
    """Responses from 0, as people x blocks x trials, from habit but for the share `knowledge` that follow `rule`."""
    respond = _responder(symbols, shape[0], habits, rng, rule, knowledge)
    responses = np.empty(shape, int)
    before = last = np.full(shape[:-1], -1)
    for trial in range(shape[-1]):
        responses[..., trial] = respond(last, before)
        before, last = last, responses[..., trial]
    return responses


def predicting_people(material, seed, people=20, predictions=48, habits=USUAL_HABITS, knowledge=0):
    """A trial table in which people see three stimuli, predict the one that is scheduled next, and so on."""
    rng = np.random.default_rng(seed)
    symbols = count_symbols(material)
    stimuli = draw_stimuli(material, np.zeros((people, 1, 4 * predictions), bool), rng)[0]
    respond = _responder(symbols, people, habits, rng, _rule(material), knowledge)
    responses = stimuli.copy()
    for trial in range(3, 4 * predictions, 4):
        responses[..., trial] = respond(stimuli[..., trial - 1], stimuli[..., trial - 2])
    table = _table("rt", 1, symbols, stimuli, responses, {"correct": stimuli == responses})
    return table.assign(task=table.task.mask(table.trial % 4 == 0, "generation"))


def _responder(symbols, people, habits, rng, rule, knowledge):
    """A function from the last two symbols, each as people x blocks, to the responses."""
    reversal = habits.reversal * rng.lognormal(0, habits.spread, (people, 1, 1))
    repeat = habits.repeat * rng.lognormal(0, habits.spread, (people, 1, 1))
    keys = habits.keys[:symbols] * rng.lognormal(0, habits.spread, (people, 1, symbols))

    def respond(last, before):
        by_habit = _choose(keys * _odds(symbols, last, before, repeat, reversal), rng)
        if not knowledge:
            return by_habit
        knows = (before >= 0) & (rule[before, last] >= 0) & (rng.random(last.shape) < knowledge)
        return np.where(knows, rule[before, last], by_habit)

    return respond


def _rule(material):
    """The symbol that each two call for, or -1."""
    sequence = _digits(material)
    symbols = count_symbols(material)
    rule = np.full((symbols, symbols), -1)
    if "asrt" in material:
        rule[np.roll(sequence, 1)] = sequence[:, None]
    else:
        rule[np.roll(sequence, 2), np.roll(sequence, 1)] = sequence
    return rule


def _digits(material):
    kind = next(kind for kind in ("asrt", "second_order", "cycle", "random") if kind in material)
    return np.array([int(mark) - 1 for mark in material[kind] if mark.isdigit()])


def _marks(symbols, chosen):
    return np.arange(symbols) == chosen[..., None]


def _odds(symbols, last, before, repeat, reversal):
    """The odds of each symbol: `repeat` for the last one, `reversal` for the one before it, and else 1."""
    return np.where(_marks(symbols, last), repeat, np.where(_marks(symbols, before), reversal, 1.0))


def _choose(odds, rng):
    bounds = odds.cumsum(axis=-1)
    return (bounds <= rng.random((*odds.shape[:-1], 1)) * bounds[..., -1:]).sum(axis=-1)


def _delays(stimuli, symbols, biases, rng):
    """What the biases add to each trial, in ms."""
    people, blocks, trials = stimuli.shape
    repeats = np.zeros(stimuli.shape, bool)
    repeats[..., 1:] = stimuli[..., 1:] == stimuli[..., :-1]
    reversals = np.zeros(stimuli.shape, bool)
    reversals[..., 2:] = (stimuli[..., 2:] == stimuli[..., :-2]) & ~repeats[..., 2:]
    keys = rng.normal(biases.keys[:symbols], biases.spread, (people, symbols))
    progress = np.linspace(0, 1, blocks * trials).reshape(blocks, trials)
    return (
        rng.normal(biases.reversal, biases.spread, (people, 1, 1)) * reversals
        + rng.normal(biases.repeat, biases.spread, (people, 1, 1)) * repeats
        + keys[np.arange(people)[:, None, None], stimuli]
        + rng.normal(biases.practice, biases.spread, (people, 1, 1)) * np.exp(-3 * progress)
    )


def _table(task, first_block, symbols, stimuli, responses, columns):
    subject, block, trial = np.indices(stimuli.shape).reshape(3, -1)
    names = [str(symbol + 1) for symbol in range(symbols)]
    return pd.DataFrame(
        {
            "subject": pd.Categorical.from_codes(subject, [str(person + 1) for person in range(len(stimuli))]),
            "block": block + first_block,
            "trial": trial + 1,
            "task": pd.Categorical.from_codes(np.full(len(trial), int(task != "rt")), ["rt", "generation"]),
            "stimulus": pd.Categorical.from_codes(stimuli.ravel(), names),
            "response": pd.Categorical.from_codes(responses.ravel(), names),
            **{name: values.ravel() for name, values in columns.items()},
        }
    )
