"""`python -m benchmarks [PART ...]` prints Markdown tables. Run it on an otherwise idle machine."""

import argparse
import os
import platform
from importlib import import_module

from benchmarks.timing import Comparison

PEERS = ("hmm", "networks", "learners", "anova", "mixed")
BUILDS = ("lab", "stahl", "papers", "ledger", "make", "power", "studies")
PARTS = (*BUILDS, *PEERS, "search", "replications", "scaling")
# Set before any library loads: one thread each, and the flag with which JAX runs the networks fastest.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
XLA_FLAGS = "--xla_backend_extra_options=xla_cpu_small_while_loop_byte_threshold=100000000"


def duration(seconds: float) -> str:
    unit, size = next((u for u in [("h", 3600), ("min", 60), ("s", 1), ("ms", 1e-3)] if seconds >= u[1]), ("µs", 1e-6))
    return f"{seconds / size:.3g} {unit}"


def line(row: Comparison) -> str:
    ratio = row.theirs / row.ours
    target = "" if row.target is None else f"{row.target:,g}×, {'met' if ratio >= row.target else 'missed'}"
    theirs = duration(row.theirs)
    if row.extrapolated:
        theirs += " (extrapolated)"
    times = f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.1f}×"
    return f"| {row.work} | {duration(row.ours)} | {row.peer} | {theirs} | {times} | {target} | {row.agreement} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--people", type=int, nargs="+", default=[30, 300, 3000], help="the sizes of the part `lab`")
    parser.add_argument("--cores", type=int, default=2, help="for the builds")
    parser.add_argument("--compile", action="store_true", help="start each build without compiled kernels")
    given = parser.parse_args()
    parts = given.parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    if builds := [part for part in BUILDS if part in parts]:  # first, while this process may still use every core
        import_module("benchmarks.workflow").report(builds, given.cores, given.people, given.compile)

    os.environ.update(ONE_THREAD, XLA_FLAGS=XLA_FLAGS)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    if compared := [part for part in PEERS if part in parts]:
        print("| Work | seqknow | Peer | Its time | Ratio | Target | Agreement |\n" + "|---" * 7 + "|")
        for part in compared:
            for row in import_module(f"benchmarks.{part}").run():
                print(line(row), flush=True)
    if "learners" in parts:
        import_module("benchmarks.learners").report()
    if "search" in parts:
        import_module("benchmarks.search").report()
    if "replications" in parts:
        print("\n| Paper | Stage of a replication | CPU time |\n|---|---|---|")
        for paper, stage, seconds in import_module("benchmarks.replications").run():
            print(f"| {paper} | {stage} | {duration(seconds)} |", flush=True)
    if "scaling" in parts:
        print("\n| Work | Small | The papers' size | Ten times that | Growth |\n" + "|---" * 5 + "|")
        for work, seconds in import_module("benchmarks.scaling").run():
            print(f"| {work} | {' | '.join(map(duration, seconds))} | {seconds[2] / seconds[1]:.1f}× |", flush=True)


if __name__ == "__main__":
    main()
