"""The workflow's jobs by their outputs, which tells Snakemake what to run.

Snakemake's own triggers go by dates and by the records in `.snakemake/`, and both can mislead it. So a job that differs
from its receipts is forced, and the files of one that does not are dated so that Snakemake leaves it alone.
"""

import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from snakemake.io import ancient
from snakemake.iocontainers import Wildcards
from snakemake.output_index import OutputIndex
from snakemake.rules import Rule

from seqknow.errors import InputError, listing
from seqknow.provenance.faults import AGAIN
from seqknow.provenance.jobs import Call, Job, describe
from seqknow.provenance.receipts import read_receipt


@dataclass(frozen=True, eq=False)
class Step:
    """A rule's input function: it gives the job file, and then the input tables."""

    plan: "Plan"
    call: Callable[[Wildcards], Call]

    def __call__(self, wildcards: Wildcards) -> list[str]:
        plan = self.plan
        job = plan.job(plan.rules[self], wildcards)
        if plan.workflow.is_main_process and not job.is_current:
            # Snakemake also asks the rules that it then passes over for another.
            plan.workflow.dag.forcefiles.update(path for path in job.outputs if plan.maker(path) is job)
        return [ancient(job.write()), *job.inputs]


class Plan:
    """It is first consulted when all the rules have been read."""

    def __init__(self, workflow: Any) -> None:
        self.workflow = workflow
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
            call = rule.input[0].call(wildcards)
            upstream = {path: job.key for path in call.inputs if (job := self.maker(path))}
            outputs = [str(output.apply_wildcards(wildcards)) for output in rule.output]
            self._jobs[name] = describe(rule.name, call, upstream, outputs)
            if self.workflow.is_main_process and self._jobs[name].is_current:
                _date_in_order(self._jobs[name])
        return self._jobs[name]

    def maker(self, path: str) -> Job | None:
        """The job that writes `path`. Rules compare by their `ruleorder`."""
        if path not in self._makers:
            rule = max(self._index.match_producers(path), default=None)
            self._makers[path] = rule and self.job(rule, Wildcards(fromdict=rule.get_wildcards(path)))
        return self._makers[path]

    def confirm(self, outputs: Iterable[str]) -> None:
        """After a build, refuse to call it a success if any job was not done as it was planned."""
        jobs = {path: job for path in outputs if (job := self.maker(path))}
        if rules := {job.rule for path, job in jobs.items() if read_receipt(path).job != job.key}:
            raise InputError(
                f"The results of {listing(sorted(rules), 4)} are out of date already: the config, the source or an "
                f"input changed during the build. {AGAIN}"
            )

    def edges(self, paths: Iterable[str]) -> list[tuple[str, str]]:
        """The graph of the rules behind `paths`: each rule, and a rule that reads from it."""
        edges, seen, waiting = set(), set(), list(filter(None, map(self.maker, paths)))
        while waiting:
            job = waiting.pop()
            if job.outputs[0] not in seen:
                seen.add(job.outputs[0])
                makers = list(filter(None, map(self.maker, job.inputs)))
                edges |= {(maker.rule, job.rule) for maker in makers}
                waiting += makers
        return sorted(edges)


def _date_in_order(job: Job) -> None:
    """Date no output before an input, nor in the future, as copying may have left it."""
    with suppress(OSError):  # at worst, Snakemake runs the job again
        earliest = max((Path(path).stat().st_mtime_ns for path in job.inputs), default=1)
        for path in job.outputs:
            date = Path(path).stat().st_mtime_ns
            if date != (wanted := min(max(date, earliest), time.time_ns())):
                os.utime(path, ns=(wanted, wanted))
