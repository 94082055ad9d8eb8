"""The workflow's jobs by their outputs, which tells Snakemake what to run.

Snakemake's own triggers go by dates and by the records in `.snakemake/`, and both can mislead it. So its records
are not consulted, a job that differs from its receipts is forced, and the files of one that does not are dated so
that Snakemake leaves it alone.
"""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from snakemake.io import ancient
from snakemake.iocontainers import Wildcards
from snakemake.output_index import OutputIndex
from snakemake.rules import Rule
from snakemake.settings.types import RerunTrigger

from seqknow.errors import InputError, listing
from seqknow.jobs.faults import AGAIN
from seqknow.jobs.forecast import Estimate
from seqknow.jobs.keys import Call, Job, describe
from seqknow.jobs.receipts import read_receipt


@dataclass(frozen=True, eq=False)
class Step:
    """A rule's input function: it gives the job file, and then the input tables."""

    planner: "Planner"
    call: Callable[[Rule, Wildcards], Call]
    after: Sequence[str] = ()  # files that must be made first, though the job does not read them

    def __call__(self, wildcards: Wildcards) -> list[str]:
        self.planner.on_use()
        job = self.planner.job(self.planner.rules[self], wildcards)
        workflow = self.planner.workflow
        workflow.dag_settings.rerun_triggers = frozenset([RerunTrigger.MTIME])
        inputs = [ancient(job.write()), *job.call.inputs]
        if job.is_current:  # so it waits for nothing, and is not run again because one of `after` is
            return inputs
        if workflow.is_main_process:
            workflow.dag.forcefiles.update(job.outputs)
        return [*inputs, *(path.format_map(wildcards) for path in self.after)]


class Planner:
    """It is first consulted when all the rules have been read."""

    def __init__(self, workflow: Any, on_use: Callable[[], None]) -> None:
        self.workflow = workflow
        self.on_use = on_use
        self.estimates: dict[str, Estimate] = {}  # of the time that a job takes, by its function
        self._jobs: dict[tuple[str, str], Job] = {}
        self._makers: dict[str, Job | None] = {}

    @cached_property
    def rules(self) -> dict[Step, Rule]:
        return {item: rule for rule in self.workflow.rules for item in rule.input[:1] if isinstance(item, Step)}

    @cached_property
    def _index(self) -> OutputIndex:
        return OutputIndex(list(self.rules.values()))

    def job(self, rule: Rule, wildcards: Wildcards) -> Job:
        name = rule.name, str(rule.output[0].apply_wildcards(wildcards))
        if name not in self._jobs:
            call = rule.input[0].call(rule, wildcards)
            makers = {path: self.maker(path) for path in call.inputs}
            upstream = {path: maker.key for path, maker in makers.items() if maker}
            outputs = [str(output.apply_wildcards(wildcards)) for output in rule.output]
            self._jobs[name] = describe(rule.name, call, upstream, outputs)
            if self.workflow.is_main_process and self._jobs[name].is_current:
                _date_in_order(self._jobs[name])
        return self._jobs[name]

    def maker(self, path: str) -> Job | None:
        """The job that writes `path`, if any does."""
        if path not in self._makers:
            rule = next(iter(self._index.match_producers(path)), None)
            self._makers[path] = rule and self.job(rule, Wildcards(fromdict=rule.get_wildcards(path)))
        return self._makers[path]

    def confirm(self, outputs: Iterable[str]) -> None:
        """After a build, refuse to call it a success if any job was not done as it was planned."""
        rules = set()
        for path in outputs:
            job = self.maker(path)
            if job and read_receipt(path).job != job.key:
                rules.add(job.rule)
        if rules:
            raise InputError(
                f"The results of {listing(sorted(rules), 4)} are out of date already: the config, the source or an "
                f"input changed during the build. {AGAIN}"
            )

    def outputs_behind(self, paths: Iterable[str]) -> set[str]:
        """Every file that is written on the way to `paths`."""
        outputs: set[str] = set()
        waiting = list(paths)
        while waiting:
            path = waiting.pop()
            job = None if path in outputs else self.maker(path)
            if job:
                outputs.update(job.outputs)
                waiting += job.call.inputs
        return outputs


def _date_in_order(job: Job) -> None:
    """Date no output before an input, nor in the future, as copying may have left it."""
    with suppress(OSError):  # at worst, Snakemake runs the job again
        earliest = max((Path(path).stat().st_mtime_ns for path in job.call.inputs), default=1)
        for path in job.outputs:
            date = Path(path).stat().st_mtime_ns
            wanted = min(max(date, earliest), time.time_ns())
            if date != wanted:
                os.utime(path, ns=(wanted, wanted))
