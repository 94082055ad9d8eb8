"""A study's report, built quickly in one process or by the real workflow."""

import subprocess
import sys
from inspect import signature

import nbformat

from seqknow.report.article import article
from seqknow.report.execute import execute_notebook
from seqknow.sources import ROOT
from seqknow.study.parts import anovas, curves, generation, hmms, networks, ngrams, sample
from seqknow.study.prepare import prepare
from seqknow.tables import write_table
from tests.study.samples import stored


def run_parts(trials, study):
    stages = [
        (prepare, True),
        (sample.describe_sample, True),
        (curves.possible_curves, True),
        (anovas.possible_anovas, study.anovas),
        (generation.score_generation, study.generation),
        (generation.compare_models, study.generation),
        (hmms.possible_hmms, study.generation and study.material),
        (hmms.bootstrap_distances, study.generation and study.material),
        (ngrams.possible_correlations, study.generation and study.material and study.ngrams),
        (networks.explain_rt, study.networks),
    ]
    tables = {"trials": stored(trials)}
    for stage, asked in stages:
        known = tables | dict(study) | {"config": study, "seed": 1, "threads": 1}
        made = stage(**{name: known[name] for name in signature(stage).parameters}) if asked else {}
        tables |= {name: stored(table) for name, table in made.items()}
    return tables


def report(trials, study, folder):
    """The page, as Markdown without its code."""
    paths = []
    for name, table in run_parts(trials, study).items():
        paths.append(folder / "data" / f"study_{name}.parquet")
        write_table(table, paths[-1])
        write_table(table, folder / "tables" / f"study_{name}.csv")
    settings = study.model_dump(mode="json") | {"simulated": study.is_simulated}
    target = folder / "notebooks" / "index.ipynb"
    page = {"name": "index", "scope": "study", "tables": paths, "settings": settings}
    execute_notebook([ROOT / "notebooks" / "study" / "report.md"], target, folder, page)
    return "".join(article(nbformat.read(target, 4)).split("`" * 8)[::2])


def seqknow(folder, *arguments):
    command = [sys.executable, "-c", "from seqknow.cli.main import main; raise SystemExit(main())", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
