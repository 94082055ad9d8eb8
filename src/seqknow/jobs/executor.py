"""The Snakemake executor of `seqknow run`: its local one, but for giving our commands to workers that stay alive.

Most jobs take less time than it takes a new process to import pandas and load the kernels.
"""

import json
import os
import sys
from concurrent.futures import Future
from contextlib import suppress
from subprocess import PIPE, CalledProcessError, Popen
from typing import Any

from snakemake.exceptions import WorkflowError
from snakemake.executors import local

from seqknow.jobs.forecast import forecast

COMMAND = (
    "{PYTHON:q} -P -m seqknow.jobs {params.function} --job {input[0]:q} --log {log:q} --threads {threads} {output:q}"
)

# Linux's C library hands freed arrays back to the system, which must then clear new pages for the next. With these
# settings it keeps up to 128 MB for reuse. Other systems ignore them.
REUSE_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 * 2**20), "MALLOC_TRIM_THRESHOLD_": str(128 * 2**20)}

common_settings = local.common_settings


class Executor(local.Executor):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.idle_workers: list[Popen] = []
        self.has_warned = False

    def run_jobs(self, jobs: list[Any]) -> None:
        if not self.has_warned and not self.workflow.output_settings.quiet:
            self._warn_if_long()
        super().run_jobs(jobs)

    def _warn_if_long(self) -> None:
        """This is asked again and again, since the time of an analysis is known only once its data are read."""
        waiting = [job for job in self.dag.needrun_jobs() if job.rule.shellcmd == COMMAND]
        if not waiting:
            return
        planner = waiting[0].rule.input[0].planner
        calls = [planner.job(job.rule, job.wildcards).call for job in waiting]
        warning = forecast(calls, planner.estimates, self.cores)
        if warning:
            print(warning, file=sys.stderr, flush=True)
            self.has_warned = True

    def run_single_job(self, job: Any) -> Future:
        if job.rule.shellcmd != COMMAND:
            return super().run_single_job(job)
        self.workflow.async_run(job.prepare())
        arguments = [job.params.function, "--job", job.input[0], "--log", job.log[0], "--threads", job.threads]
        if self.workflow.output_settings.quiet:
            arguments.append("--quiet")
        return self.pool.submit(self._give_to_a_worker, [str(word) for word in [*arguments, *job.output]])

    def _give_to_a_worker(self, arguments: list[str]) -> None:
        try:
            worker = self.idle_workers.pop()
        except IndexError:
            command = [sys.executable, "-P", "-m", "seqknow.jobs.worker"]
            worker = Popen(command, stdin=PIPE, stdout=PIPE, bufsize=0, env=REUSE_MEMORY | os.environ)
        assert worker.stdin and worker.stdout
        with suppress(OSError):  # it has died, as its status will tell
            worker.stdin.write(f"{json.dumps(arguments)}\n".encode())
        if worker.stdout.readline():
            self.idle_workers.append(worker)
            return
        worker.communicate()
        if worker.returncode:
            raise WorkflowError(CalledProcessError(worker.returncode, arguments))

    def shutdown(self) -> None:
        super().shutdown()
        while self.idle_workers:
            worker = self.idle_workers.pop()
            worker.kill()  # it has nothing to save, and Python would take a while to unload its libraries
            worker.communicate()

    def cancel(self) -> None:
        self.shutdown()
