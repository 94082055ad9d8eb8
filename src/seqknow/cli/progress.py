"""Snakemake's messages, cut down to a line for each job, so that a failing step's own error is what stands out."""

import logging
import re
import sys
from collections.abc import Mapping
from typing import Any

from snakemake_interface_logger_plugins.common import LogEvent

from seqknow.jobs.faults import AGAIN, DISK_FULL, disk_is_full

# What Snakemake adds when a command fails, which says no more than that it did, or about records that we do not use.
BOILERPLATE = re.compile(
    r"CalledProcessError|Exiting because a job execution failed|At least one job did not complete"
    r"|Removing output files of failed job|Ignore corrupted or currently written metadata"
)
TO_OPEN = ("index.html", ".docx", "pdf/index.pdf")  # how the names of the files end that a build announces
KILLED = re.compile(r"died with <Signals.SIGKILL|exit status 137")


class Progress(logging.Filter):
    """Prints its own lines, and lets through only the warnings and errors that tell the user something."""

    def __init__(self, silent: bool = False) -> None:
        super().__init__()
        self.silent = silent
        self.jobs: dict[int, str] = {}
        self.total = 0
        self.sites: list[str] = []
        self.failed: list[str] = []
        self.notes: list[str] = []
        self.idle = self.interrupted = False
        self._outputs: dict[int, list[str]] = {}

    def filter(self, record: Any) -> bool:
        event = getattr(record, "event", None)
        message = str(record.msg)
        if event == LogEvent.RUN_INFO:
            self.total = getattr(record, "stats", {}).get("total", self.total)
        elif event == LogEvent.JOB_INFO:
            self.jobs[record.jobid] = " ".join([record.rule_name, *record.wildcards.values()]).strip()
            self._outputs[record.jobid] = record.output
            self._say(f"[{len(self.jobs):>{len(str(self.total))}}/{self.total}] {self.jobs[record.jobid]}")
        elif event == LogEvent.JOB_FINISHED:
            self.sites += [path for path in self._outputs.get(record.job_id, ()) if path.endswith(TO_OPEN)]
        elif event == LogEvent.JOB_ERROR:
            self.failed.append(self.jobs.get(record.jobid, record.rule_name))
            self.notes += [f"Its log is {path}." for path in record.log]  # a cluster keeps the error there
        elif disk_is_full(message):
            self.notes.append(DISK_FULL)
        elif KILLED.search(message):
            self.notes.append("It was killed, perhaps for want of memory. Fewer --cores need less.")
        elif record.levelno >= logging.WARNING:
            return not (self.interrupted or BOILERPLATE.search(message))
        self.idle |= message.startswith("Nothing to be done")
        return False

    def _say(self, line: str) -> None:
        if not self.silent:
            print(line, file=sys.stderr, flush=True)

    @property
    def has_built(self) -> bool:
        """Whether the results are now current. They need not be after a command that only lists or draws."""
        return self.idle or bool(self.jobs)

    def succeeded(self) -> None:
        for line in ["Everything is up to date."] if self.idle else (f"Built {path}" for path in self.sites):
            self._say(line)

    def advice(self) -> str:
        """The last lines after a failure, below the error itself."""
        lines = [f"Failed: {', '.join(dict.fromkeys(self.failed))}."] if self.failed else []
        lines += dict.fromkeys(self.notes)
        if self.failed and DISK_FULL not in lines:
            lines.append(f"Mend the fault above. {AGAIN}")
        return "".join(f"{line}\n" for line in lines)


def left_out_lines(heading: str, reasons: Mapping[str, list[str]]) -> list[str]:
    """Each reason once, with the analyses that it rules out below it."""
    lines = [f"{heading}:"] if reasons else []
    for reason, analyses in reasons.items():
        lines.append(f"  {reason}")
        lines += [f"    - {analysis}" for analysis in analyses]
    return lines
