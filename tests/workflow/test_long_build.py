"""`seqknow run` says before the slow part that a build will be long, and why."""

import os
import signal

import yaml

from tests.workflow.project import Project

STUDY = {
    "material": {"second_order": "121342314324", "noise": 0.15},
    "design": {
        "blocks_per_session": 6,
        "trials": 60,
        "groups": {
            "All": {"size": 4, "generation": {"runs": 2, "trials": 10, "length": [5, 5], "rt_length": [20, 20]}}
        },
    },
    "generation": {"by": ["subject", "block"], "baseline": 1000},
}


def lines_up_to_the_warning(folder, *arguments):
    build = Project(folder).start("run", "--cores", "1", *arguments)
    lines = []
    for line in build.stdout:
        lines.append(line)
        if "This build" in line or "guessing" in line or "replicate" in line:
            break
    os.killpg(build.pid, signal.SIGKILL)
    build.communicate()
    return lines


def test_a_study_is_warned_once_its_trials_are_known(tmp_path):
    (tmp_path / "study.yaml").write_text(yaml.safe_dump({"study": STUDY}))
    lines = lines_up_to_the_warning(tmp_path, "results/tables/study_baseline.csv")
    assert "exclude study" in lines[-2]
    assert "The main cause is `study.generation.baseline`" in lines[-1]


def test_many_replications_are_warned_of_before_the_first_job(tmp_path):
    target = "results/tables/visser2007_replicated_findings.csv"
    [line] = lines_up_to_the_warning(tmp_path, target, "--config", "replications=2000", "batch_size=1000")
    assert "The main cause is `replications`" in line
