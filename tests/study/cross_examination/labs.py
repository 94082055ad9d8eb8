"""Labs' trials, made apart from seqknow's grammars and participants, and what `check` says of them."""

from inspect import signature

import numpy as np
import pandas as pd

from seqknow.cli.check import checked
from seqknow.errors import InputError
from seqknow.study.pipeline import pipeline_of
from tests.study.samples import study

TRAINED = "121342314324"
OTHER = "123413214243"
NOISY_RULE = {"second_order": TRAINED, "noise": 0.15}
EXCLUDE = [{"rule": "first_trials", "count": 2}, {"rule": "errors"}, {"rule": "sd"}]


def in_random_order(rng, trials, symbols="1234"):
    """No symbol follows itself."""
    places = np.cumsum(rng.integers(1, len(symbols), trials)) % len(symbols)
    return [symbols[place] for place in places]


def by_cycle(rng, trials, cycle=TRAINED):
    start = rng.integers(len(cycle))
    return [cycle[(start + trial) % len(cycle)] for trial in range(trials)]


def by_rule(rng, trials, cycle=TRAINED, noise=0.15):
    """The last two symbols decide the next, but for a share `noise` of the trials."""
    due_after = {(cycle[place - 2], cycle[place - 1]): due for place, due in enumerate(cycle)}
    shown = by_cycle(rng, 2, cycle)
    for is_deviant in rng.random(trials - 2) < noise:
        due = due_after[shown[-2], shown[-1]]
        if is_deviant:
            due = rng.choice(sorted(set(cycle) - {due, shown[-1]}))
        shown.append(str(due))
    return shown


def alternating(rng, trials, pattern="2134"):
    shown = rng.choice(list(pattern), trials)
    shown[::2] = by_cycle(rng, len(shown[::2]), pattern)
    return list(shown)


def on_a_ring(rng, trials):
    return list((np.cumsum(rng.choice([-1, 1], trials)) % 6 + 1).astype(str))


def lab(stimuli=by_rule, people=8, blocks=4, trials=96, seed=0, speed=450, errors=0.05, spread=0.25):
    """`stimuli` gives a block's symbols. Or it takes a subject and a block, and gives such a function."""
    rng = np.random.default_rng(seed)
    rows = []
    varies = "subject" in signature(stimuli).parameters
    for subject in range(1, people + 1):
        for block in range(1, blocks + 1):
            source = stimuli(subject, block) if varies else stimuli
            rows += [(subject, block, trial, shown) for trial, shown in enumerate(source(rng, trials), start=1)]
    table = pd.DataFrame(rows, columns=["subject", "block", "trial", "stimulus"])
    symbols, codes = np.unique(table["stimulus"], return_inverse=True)
    slips = rng.integers(1, len(symbols), len(table)) * (rng.random(len(table)) < errors)
    persons_speed = speed * rng.lognormal(0, 0.2, people + 1)[table["subject"]]
    practice = 1 + 0.3 / table["block"]
    rt = np.round(persons_speed * practice * rng.lognormal(0, spread, len(table)))
    return table.assign(response=symbols[(codes + slips) % len(symbols)], correct=slips == 0, rt=rt)


def examined(trials, data=None, **sections):
    """The stops, as one text that is empty if there are none, and the remarks."""
    config = study(**{"exclude": EXCLUDE, "data": {"files": "unused.csv"} | (data or {})} | sections)
    tables = pipeline_of(config).run(["flagged"], {"trials": trials.copy()})
    try:
        return "", list(checked(config, tables)["remarks"]["remark"])
    except InputError as error:
        return str(error), []


def stops(trials, data=None, **sections):
    return examined(trials, data, **sections)[0]
