"""The CPU time of each stage in one replication of each paper: the least of five runs on one seed, after a first."""

from collections.abc import Iterator
from functools import partial

from benchmarks.timing import timed
from seqknow.papers.config import load_config
from seqknow.papers.folders import PAPERS, public_functions, study_claims, tables_read_by
from seqknow.sources import ROOT
from seqknow.study.pipeline import pipeline_of


def run() -> Iterator[tuple[str, str, float]]:
    """The paper, the stage and its seconds, for the stages that the paper's claims need."""
    config, _ = load_config([ROOT / "config.yaml"])
    for paper in PAPERS:
        study = getattr(config, paper).replicated()
        wanted = tables_read_by(public_functions(study_claims(paper)), study)
        pipeline = pipeline_of(study, wanted)
        tables = pipeline.run(wanted, seed=1)
        for stage in pipeline.stages:
            given = {name: tables[name] for name in stage.reads}
            seconds, _ = timed(partial(pipeline.run, stage.writes, given, seed=1), repeats=5)
            yield paper, stage.function, seconds
