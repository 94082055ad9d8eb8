"""The workflow through a real SLURM. `tests/cluster/run.sh` starts one and runs this."""

import socket
import subprocess
import sys
from pathlib import Path

import pytest

from seqknow.sources import ROOT

NAMES = ("exclusions", "curves", "univariate", "baseline", "distances", "correlations", "power")
TARGETS = [*(f"results/tables/study_{name}.csv" for name in NAMES), "results/notebooks/power_study.ipynb"]
SLURM = [
    *("--profile", ROOT / "workflow/profiles/slurm"),
    *("--slurm-no-account", "--slurm-status-command", "squeue"),  # this SLURM keeps no accounts
    *("--slurm-init-seconds-before-status-checks", "2", "--seconds-between-status-checks", "2"),
]


def run(*command, folder=None):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=1800)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def build(folder, *options):
    config = Path(__file__).with_name("study.yaml")
    snakemake = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", "--configfile", config]
    return run(*snakemake, *options, "--", *TARGETS, folder=folder)


def finished_jobs():
    return run("squeue", "--noheader", "--states", "all", "--format", "%T").split()


def results(folder):
    paths = [
        path for part in ("tables", "data", "batches", "figures") for path in (folder / "results" / part).rglob("*")
    ]
    return {path.relative_to(folder): path.read_bytes() for path in paths if path.is_file()}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    build(folder, *SLURM)
    return folder


def test_slurm_has_only_loopback():
    assert [name for _, name in socket.if_nameindex() if "UP" in run("ip", "link", "show", name)] == ["lo"]


def test_the_grouped_stages_the_search_for_rates_and_two_batches_are_the_only_jobs(cluster):
    assert finished_jobs() == ["COMPLETED"] * 4


def test_results_are_those_of_a_local_run(cluster, tmp_path):
    build(tmp_path, "--cores", "1", "--scheduler", "greedy")
    local, remote = results(tmp_path), results(cluster)
    assert {Path(target) for target in TARGETS[:-1]} <= local.keys() == remote.keys()
    assert [path for path in local if local[path] != remote[path]] == []


def test_what_slurm_built_is_up_to_date_anywhere(cluster):
    assert "Nothing to be done" in build(cluster, *SLURM)
    assert "Nothing to be done" in build(cluster, "--cores", "1")
