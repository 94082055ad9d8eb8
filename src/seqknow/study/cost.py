"""Roughly how many seconds of CPU a study takes, on machines like those of docs/performance.md."""

from pathlib import Path
from typing import NamedTuple

from seqknow.study.config import Study
from seqknow.study.hmm_time import hmm_seconds

# In seconds. The first two are for all the stages that only go through the trials once or twice.
REPORTED_TRIAL = 2e-5
REPLICATED_TRIAL = 1.5e-6
CONTESTED_TRIAL = 2e-5
NETWORK_STEP = 1.2e-7
SYMBOL_IN_A_START = 6e-8  # of an HMM fit to short runs, as the papers have


class Size(NamedTuple):
    trials: int
    generated: int
    sets: int  # of generation, each with its own fits


def size_of(flagged: Path, study: Study) -> Size:
    """The size of a stored trial table."""
    from pyarrow import compute, parquet  # only now, since a build starts sooner without it

    file = parquet.ParquetFile(flagged)
    columns = file.schema_arrow.names
    if not study.generation or "task" not in columns:
        return Size(file.metadata.num_rows, generated=0, sets=0)
    by = [column for column in study.generation.by if column in columns]
    trials = file.read(list({"task", *by})).unify_dictionaries()
    generated = trials.filter(compute.equal(trials["task"], "generation"))
    sets = generated.group_by(by).aggregate([]).num_rows if by else 1
    return Size(trials.num_rows, generated.num_rows, sets)


def report_seconds(study: Study, size: Size) -> dict[str, float]:
    """The time of the study's analyses, by the key of its section that each part grows with."""
    seconds = {"data" if study.data else "design": size.trials * REPORTED_TRIAL}
    if study.learners:
        seconds["learners"] = size.trials * CONTESTED_TRIAL
    if study.generation and size.generated:
        states_a_symbol = None
        if study.material:
            arcs = study.material.to_arcs()
            states_a_symbol = len({(arc.symbol, arc.target) for arc in arcs}) / len({arc.symbol for arc in arcs})
        seconds |= hmm_seconds(
            size.generated, size.sets, states_a_symbol, study.generation, study.bootstrap, study.comparison
        )
    return seconds


def replication_seconds(study: Study, starts: int | None = None) -> float:
    """The time of simulating the study's design once and analysing it, with so many `starts` or else its own."""
    design = study.design
    assert design is not None
    seconds = 0.0
    for group in design.groups.values():
        seconds += group.size * design.person_length(group) * REPLICATED_TRIAL
        if study.generation and group.generation:
            generated = group.size * design.blocks * group.generation.trials
            seconds += generated * (starts or study.generation.starts) * SYMBOL_IN_A_START
    return seconds


def training_seconds(study: Study, networks: int) -> float:
    """The time of taking so many networks through the training of each group of the study's design."""
    design = study.design
    assert design is not None
    return networks * sum(map(design.person_length, design.groups.values())) * NETWORK_STEP
