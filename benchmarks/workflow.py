"""The workflow on two cores, as its users run it: wall time, and the most memory that one process took."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from seqknow.papers.config import load_config
from seqknow.people.studies import are_at_hand, data_folders, public_studies
from seqknow.sources import ROOT

RUN = ("run", "--cores", "2")


def measure(project: Path, work: str, target: float, *arguments: str, afresh: bool = True) -> None:
    """Run `seqknow` in a copy of the project. `afresh` starts with no results and no compiled kernels."""
    for name in ("results", ".snakemake", "kernels") if afresh else ():
        shutil.rmtree(project / name, ignore_errors=True)
    environment = os.environ | {"PYTHONPATH": str(project / "src"), "NUMBA_CACHE_DIR": str(project / "kernels")}
    command, start = [sys.executable, "-m", "seqknow", *arguments], time.perf_counter()
    with TemporaryFile("w+") as log:
        process = subprocess.Popen(command, cwd=project, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            log.seek(0)
            raise RuntimeError(log.read())
    seconds, megabytes = time.perf_counter() - start, usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    outcome = "met" if seconds <= target else "missed"
    print(f"| {work} | {seconds:.3g} s | {target:g} s, {outcome} | {megabytes} MB |", flush=True)


def papers(project: Path) -> None:
    measure(project, "`make papers`", 60, *RUN, "papers")
    measure(project, "`make ledger`", 240, *RUN, "ledger")
    measure(project, "`make`", 600, *RUN)
    measure(project, "Then nothing to do", 3, *RUN, afresh=False)
    with (project / "notebooks" / "visser2007" / "paper.md").open("a") as notebook:
        notebook.write("\nOne more sentence.\n")
    measure(project, "Then the longest notebook changed", 15, *RUN, afresh=False)
    measure(project, "`seqknow --help`", 0.3, "--help", afresh=False)


def power(project: Path) -> None:
    grid = *RUN, "power_visser2007", "--configfile", "benchmarks/power.yaml"
    measure(project, "Power, 5 sizes × 200 replications, RT test", 120, *grid, "benchmarks/power_rt.yaml")
    measure(project, "The same with HMM fits", 600, *grid)


def studies(project: Path) -> None:
    """An example on real data is timed only if its files are there, so that no download is."""
    for name in ("simulated", "nussenbaum", "stahl2015"):
        config = f"examples/{name}/study.yaml"
        settings, folder = load_config([project / config])
        download = settings.study.data.download
        if not (download and download.missing(folder)):
            measure(project, f"`examples/{name}`", 300, *RUN, "--configfile", config)
    people = load_config([project / "config.yaml"])[0].people
    folders = {name: project / folder for name, folder in data_folders(people).items()}
    if are_at_hand(public_studies(people), folders):
        measure(project, "`make people`", 300, *RUN, "people")


def report(parts: list[str]) -> None:
    print("| Work | Wall time | Target | Largest process |\n" + "|---" * 4 + "|")
    with TemporaryDirectory() as scratch:
        project = Path(scratch, "project")
        shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".*", "results"))
        for part in parts:
            {"papers": papers, "power": power, "studies": studies}[part](project)
    print()
