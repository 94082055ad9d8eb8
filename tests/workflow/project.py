"""A folder to build in, with a copy of the source that a test may edit."""

import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from seqknow.sources import ROOT
from tests.workflow.forked import run_module

SMALL = Path(__file__).parents[1] / "small.yaml"
# Any change to the config, the commit or a package reaches these.
PUBLISHING = {"provenance_page", "site", "all"}
TIME_LEFT = re.compile(r"    .+: (at work for .+|\d+% done, about .+ left)")


def copy_source(source, target):
    for name in ("src", "workflow", "notebooks", "docs"):
        shutil.copytree(source / name, target / name)
    shutil.copytree(source / "examples", target / "examples", ignore=shutil.ignore_patterns("data", "results"))
    for name in ("Snakefile", "config.yaml"):
        shutil.copy2(source / name, target / name)
    return target


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text, f"{path} lacks {old!r}"
    path.write_text(text.replace(old, new, 1), "utf-8")


def steady_lines(output):
    """Without those on the time left, which any job may print on a busy machine."""
    return [line for line in output.splitlines() if not TIME_LEFT.fullmatch(line)]


def wait_for(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


@dataclass
class Project:
    folder: Path
    source: Path = ROOT

    @property
    def results(self):
        return self.folder / "results"

    @property
    def package(self):
        return self.source / "src" / "seqknow"

    @property
    def environment(self):
        return os.environ | {"PYTHONPATH": str(self.source / "src")}

    def copy(self, target, own_source=True):
        """The same build elsewhere."""
        shutil.copytree(self.folder, target / "my build é")
        return Project(target / "my build é", copy_source(self.source, target / "ü src") if own_source else self.source)

    def start(self, *arguments, module="seqknow"):
        return subprocess.Popen(
            [sys.executable, "-m", module, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def command(self, *arguments, status=0, module="seqknow", forked=True):
        """What the command prints. Unless it is `forked`, it has a new Python, as it would from a shell."""
        if forked:
            ended_with, output = run_module(module, list(map(str, arguments)), self.folder, self.environment)
        else:
            process = self.start(*arguments, module=module)
            output, _ = process.communicate()
            ended_with = process.returncode
        assert ended_with == status, output
        return output

    def run(self, *arguments, forked=True):
        """Build, and return the jobs that ran, each as its rule and wildcards."""
        output = self.command("run", *arguments, forked=forked)
        return set(re.findall(r"^\[[ \d]+/\d+\] (.+)$", output, re.MULTILINE))

    def pending(self, *arguments, forked=True):
        return self.run("--dry-run", *arguments, forked=forked)

    def contents(self, *patterns):
        paths = (path for pattern in patterns for path in self.results.glob(pattern) if path.is_file())
        return {path.relative_to(self.results).as_posix(): path.read_bytes() for path in paths}
