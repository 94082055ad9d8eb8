"""The workflow as its users run it: wall time, the CPU time of all its processes, and the most memory that one took."""

import ctypes
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

from benchmarks.lab_study import write_study
from seqknow.papers.config import load_config
from seqknow.people.studies import are_at_hand, data_folders, public_studies
from seqknow.sources import ROOT

SLOWEST_JOBS = 6
PR_SET_CHILD_SUBREAPER = 36  # from Linux's prctl.h


class Target(NamedTuple):
    seconds: float
    is_cpu_time: bool = False


LAB_TARGETS = {30: Target(30, is_cpu_time=True), 300: Target(90, is_cpu_time=True), 3000: Target(900)}


class Usage(NamedTuple):
    wall_seconds: float
    cpu_seconds: float
    megabytes: int  # of the largest process


@dataclass(frozen=True)
class Bench:
    """A copy of the project, and how to build in it."""

    project: Path
    cores: int
    people: Sequence[int]  # the sizes of the lab's study
    compiles: bool  # whether a build from scratch starts without compiled kernels

    def build(self, work: str, target: Target | None, *arguments: str) -> None:
        """Time `seqknow run` from no results."""
        for name in ("results", ".snakemake", "kernels"):
            shutil.rmtree(self.project / name, ignore_errors=True)
        self.rebuild(work, target, *arguments)

    def rebuild(self, work: str, target: Target | None, *arguments: str) -> None:
        self.command(work, target, "run", "--cores", str(self.cores), *arguments)

    def command(self, work: str, target: Target | None, *arguments: str) -> None:
        """Run `seqknow`, and print its row."""
        environment = os.environ | {"PYTHONPATH": str(self.project / "src")}
        if self.compiles:
            environment["NUMBA_CACHE_DIR"] = str(self.project / "kernels")
        began = time.time()
        usage = usage_of([sys.executable, "-m", "seqknow", *arguments], self.project, environment)
        cells = [
            work,
            f"{usage.wall_seconds:.3g} s",
            f"{usage.cpu_seconds:.3g} s",
            verdict(usage, target) if target else "",
            f"{usage.megabytes} MB",
            slowest_jobs(self.project / "results" / "logs", began),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


def usage_of(command: list[str], folder: Path, environment: dict[str, str]) -> Usage:
    """What a command took, with all that it started."""
    if sys.platform == "linux":  # a process that outlives its parent then becomes our child, and is counted too
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    start = time.perf_counter()
    with TemporaryFile("w+") as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - start
        if status:
            log.seek(0)
            raise RuntimeError(log.read())
    usages = [usage]
    while True:
        try:
            usages.append(os.wait3(0)[2])
        except ChildProcessError:
            break
    cpu_seconds = sum(usage.ru_utime + usage.ru_stime for usage in usages)
    megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return Usage(wall_seconds, cpu_seconds, max(usage.ru_maxrss for usage in usages) // megabyte)


def verdict(usage: Usage, target: Target) -> str:
    seconds = usage.cpu_seconds if target.is_cpu_time else usage.wall_seconds
    unit = "CPU s" if target.is_cpu_time else "s"
    outcome = "met" if seconds <= target.seconds else "missed"
    return f"{target.seconds:g} {unit}, {outcome}"


def slowest_jobs(logs: Path, began: float) -> str:
    """The jobs that have run since then and took longest, with the wall times that their logs give."""
    seconds = {}
    for log in logs.rglob("*.log"):
        found = re.search(r"Wrote, in ([\d.]+) s", log.read_text("utf-8"))
        if found and log.stat().st_mtime >= began:
            seconds[log.stem] = float(found[1])
    slowest = sorted(seconds, key=seconds.get, reverse=True)[:SLOWEST_JOBS]
    return ", ".join(f"{job} {seconds[job]:g} s" for job in slowest)


def lab(bench: Bench) -> None:
    for people in bench.people:
        with TemporaryDirectory() as folder:
            config = write_study(Path(folder), people)
            bench.build(f"A study of {people:,} people", LAB_TARGETS.get(people), "--configfile", str(config))


def papers(bench: Bench) -> None:
    bench.build("`make papers`", Target(20), "papers")


def ledger(bench: Bench) -> None:
    bench.build("`make ledger`", Target(240), "ledger")


def make(bench: Bench) -> None:
    bench.build("`make`", Target(300))
    bench.rebuild("Then nothing to do", Target(3))
    with (bench.project / "notebooks" / "visser2007" / "paper.md").open("a") as notebook:
        notebook.write("\nOne more sentence.\n")
    bench.rebuild("Then the longest notebook changed", Target(15))
    bench.command("`seqknow --help`", Target(0.3), "--help")


def power(bench: Bench) -> None:
    bench.build("`make power`", Target(900), "power")
    with TemporaryDirectory() as folder:
        pilot = "--configfile", str(write_study(Path(folder), 30)), "--configfile", "benchmarks/power_pilot.yaml"
        bench.build("Power from a pilot of 30 people, 5 sizes × 200 replications", Target(60), *pilot, "--", "power")
    grid = "power_visser2007", "--configfile", "benchmarks/power.yaml"
    bench.build("Power, 5 sizes × 200 replications, RT test", Target(120), *grid, "benchmarks/power_rt.yaml")
    bench.build("The same with HMM fits", Target(600), *grid)


def stahl(bench: Bench) -> None:
    example(bench, "stahl2015", Target(120))


def studies(bench: Bench) -> None:
    example(bench, "simulated", Target(300))
    example(bench, "nussenbaum", Target(300))
    people = load_config([bench.project / "config.yaml"])[0].people
    folders = {name: bench.project / folder for name, folder in data_folders(people).items()}
    if are_at_hand(public_studies(people), folders):
        bench.build("`make people`", Target(300), "people")


def example(bench: Bench, name: str, target: Target) -> None:
    """An example on real data is timed only if its files are there, so that no download is."""
    config = f"examples/{name}/study.yaml"
    settings, folder = load_config([bench.project / config])
    download = settings.study.data.download
    if download and download.missing(folder):
        print(f"| `examples/{name}` | not timed: build it once, to download its files | | | | |")
    else:
        bench.build(f"`examples/{name}`", target, "--configfile", config)


PARTS = {part.__name__: part for part in (lab, stahl, papers, ledger, make, power, studies)}


def report(parts: list[str], cores: int, people: Sequence[int], compiles: bool) -> None:
    print("| Work | Wall time | CPU time | Target | Largest process | Slowest jobs |\n" + "|---" * 6 + "|")
    with TemporaryDirectory() as scratch:
        project = Path(scratch, "project")
        shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".*", "results"))
        for part in parts:
            PARTS[part](Bench(project, cores, people, compiles))
    print()
