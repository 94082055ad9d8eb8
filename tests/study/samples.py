"""Small studies, and their stages run in one process."""

from io import BytesIO

import pandas as pd

from seqknow.settings import validated
from seqknow.study.config import Study
from seqknow.study.pipeline import pipeline_of
from seqknow.study.prepare import prepare
from seqknow.study.simulate import simulate

ARCS = [list(arc) for arc in ["1A3", "1B2", "2C5", "3D4", "4B6", "5A4", "5D1", "6C5", "6D1"]]
RUNS = {"runs": 4, "trials": 20, "length": [3, 7], "rt_length": [10, 14]}
QUICK = {"starts": 8, "tolerance": 1e-3, "baseline": 2}


def design(size=6, blocks=3, generation=RUNS, groups=("young", "old")):
    own = {name: {"size": size, "generation": generation} for name in groups}
    return {"blocks_per_session": blocks, "trials": 60, "groups": own}


def study(**sections):
    """A study of trials that the test brings, unless it has a design."""
    source = {} if {"design", "data"} & set(sections) else {"data": {"files": "unused.csv"}}
    return validated(Study, source | sections)


def simulated(material=None, **options):
    own = study(material=material or {"arcs": ARCS}, design=design(**options))
    return simulate(own.material, own.design, own.participants, 1)["trials"]


def stored(table):
    """A table as the next job reads it."""
    table.to_parquet(buffer := BytesIO(), index=False)
    return pd.read_parquet(buffer)


def flag(trials, own):
    return stored(prepare(stored(trials), own.material, own.design, own.conditions, own.exclude)["flagged"])


def tables_of_study(trials, config, *wanted):
    """The `wanted` tables of a study of these trials, and those made on the way."""
    return pipeline_of(config, wanted).run(wanted, {"trials": trials}, seed=1)


def written(**people):
    """Trials from a string for each person: capitals are shown, small letters generated, and . is no response."""
    rows = [
        (subject, block, "rt" if mark.isupper() else "generation", mark if mark.isupper() else None, mark.upper())
        for subject, blocks in people.items()
        for block, marks in enumerate(blocks.split(), start=1)
        for mark in marks
    ]
    trials = pd.DataFrame(rows, columns=["subject", "block", "task", "stimulus", "response"])
    return trials.assign(response=trials["response"].mask(trials["response"] == "."))
