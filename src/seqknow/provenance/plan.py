"""The workflow's jobs by their outputs, which tells Snakemake what to run.

Snakemake's own triggers go by dates and by the records in `.snakemake/`, and both can mislead it. So every input is
marked as ancient, and a job runs when its key or its files differ from its receipts.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from snakemake.io import ancient
from snakemake.iocontainers import Wildcards
from snakemake.output_index import OutputIndex
from snakemake.rules import Rule

from seqknow.provenance.jobs import Call, Job, describe


@dataclass(frozen=True, eq=False)
class Step:
    """A rule's input function: it gives the job file, and then the input tables."""

    plan: "Plan"
    call: Callable[[Wildcards], Call]

    def __call__(self, wildcards: Wildcards) -> list[str]:
        plan = self.plan
        job = plan.job(plan.rules[self], wildcards)
        if plan.workflow.is_main_process and not job.is_current():
            # Snakemake also asks the rules that it then passes over for another.
            plan.workflow.dag.forcefiles.update(path for path in job.outputs if plan.maker(path) is job)
        return [ancient(path) for path in (job.write(), *job.inputs)]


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
        return self._jobs[name]

    def maker(self, path: str) -> Job | None:
        """The job that writes `path`. Rules compare by their `ruleorder`."""
        if path not in self._makers:
            rule = max(self._index.match_producers(path), default=None)
            self._makers[path] = rule and self.job(rule, Wildcards(fromdict=rule.get_wildcards(path)))
        return self._makers[path]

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
