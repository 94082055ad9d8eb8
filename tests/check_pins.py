"""The pins install without a compiler on Windows and on both kinds of Mac.

This asks the package index, so `make test` leaves it out. Run it with `--noconftest`: other tests have no network.
"""

import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from seqknow.sources import ROOT

SYSTEMS = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin"]
PINS = [Requirement(line) for line in (ROOT / "constraints.txt").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_package_is_pinned_and_has_a_wheel(system, python):
    command = [
        *(sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate"),
        *("--python-platform", system, "--python-version", python),
        *("--only-binary", ":all:"),
        *("--no-binary", "connection-pool"),  # Snakemake needs it. It has no wheel at all, but is plain Python
        *("--constraint", "constraints.txt", "--extra", "pdf", "pyproject.toml"),
    ]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    chosen = set(done.stdout.split())
    assert chosen and chosen <= {f"{pin.name}{pin.specifier}" for pin in PINS}


def test_the_floor_of_the_slurm_plugin_is_the_version_that_the_cluster_test_runs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (plugin,) = map(Requirement, project["optional-dependencies"]["slurm"])
    (floor,) = plugin.specifier
    (pin,) = [pin for pin in PINS if pin.name == plugin.name]
    assert floor.version in pin.specifier
