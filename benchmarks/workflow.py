"""The workflow on two cores, as a reviewer runs it: wall time, and the most memory that one process took."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from seqknow.sources import ROOT


def report() -> None:
    print("| Work | Wall time | Target | Largest process |\n" + "|---" * 4 + "|")
    with TemporaryDirectory() as scratch:
        project = Path(scratch, "project")  # a copy, since a notebook is edited
        shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".*", "results"))
        cache = Path(scratch, "kernels")
        environment = os.environ | {"PYTHONPATH": str(project / "src"), "NUMBA_CACHE_DIR": str(cache)}

        def measure(work: str, target: float, *arguments: str) -> None:
            start = time.perf_counter()
            command = [sys.executable, "-m", "seqknow", *arguments]
            with Path(scratch, "log").open("w+") as log:
                process = subprocess.Popen(command, cwd=project, env=environment, stdout=log, stderr=log)
                _, status, usage = os.wait4(process.pid, 0)
                if status:
                    log.seek(0)
                    raise RuntimeError(log.read())
            seconds, megabytes = (
                time.perf_counter() - start,
                usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10),
            )
            outcome = "met" if seconds <= target else "missed"
            print(
                f"| {work} | {seconds:.{0 if seconds > 20 else 2}f} s | {target:g} s, {outcome} | {megabytes} MB |",
                flush=True,
            )

        for work, target, name in [
            ("`make papers`", 60, "papers"),
            ("`make ledger`", 240, "ledger"),
            ("`make`", 600, "all"),
        ]:
            for folder in (project / "results", project / ".snakemake", cache):
                shutil.rmtree(folder, ignore_errors=True)
            measure(f"{work}, from nothing, with compilation", target, "run", "--cores", "2", name)
        measure("Nothing to do", 3, "run", "--cores", "2")
        with (project / "notebooks" / "visser2007" / "paper.md").open("a") as notebook:
            notebook.write("\nOne more sentence.\n")
        measure("The longest notebook changed", 15, "run", "--cores", "2")
        measure("`seqknow --help`", 0.3, "--help")
    print()
