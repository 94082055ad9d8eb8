"""A study as a lab would have it: a CSV file for each person, and a config in which no setting is lowered.

`python -m benchmarks.lab_study FOLDER PEOPLE` writes it, for profiling. The part `lab` of the benchmarks builds it.
"""

import sys
from pathlib import Path

from tests.biased_people import MATERIALS, biased_people

BATCH = 100  # people who are drawn at once

# What `seqknow init` proposes for these files, with the material filled in and `regularity` added, as it advises.
CONFIG = """\
seed: 1
study:
  simulated: true
  data:
    files: data/*.csv
    columns: {subject: participant, stimulus: position, response: key}
    tasks: {respond: rt, generate: generation}
  material:
    second_order: 1 2 1 3 4 2 3 1 4 3 2 4
    noise: 0.15
  exclude:
    - {rule: first_trials}
    - {rule: errors}
    - {rule: sd, limit: 3}
  curves:
    RT: {measure: mean_rt, within: [block, regularity]}
    Errors: {measure: error_rate, within: [block, regularity]}
  anovas:
    RT: {measure: mean_rt, within: [block, regularity]}
    Errors: {measure: error_rate, within: [block, regularity]}
  generation:
    by: []
  ngrams:
    lengths: [2, 3]
  learners: {}
"""


def write_study(folder: Path, people: int) -> Path:
    """Each person has 15 blocks of 120 RT trials, and then generates 200 symbols. Returns the path of the config."""
    (folder / "data").mkdir(parents=True)
    for first in range(0, people, BATCH):
        trials = biased_people(
            MATERIALS["second_order"],
            seed=first,
            people=min(BATCH, people - first),
            blocks=15,
            trials=120,
            effect=25,
            generated=200,
            knowledge=0.25,
        )
        trials = trials.assign(
            task=trials["task"].map({"rt": "respond", "generation": "generate"}),
            position=trials["stimulus"],
            key=trials["response"],
        )
        for subject, person_trials in trials.groupby("subject"):
            name = f"p{first + int(subject):04}"
            rows = person_trials.assign(participant=name)
            columns = ["participant", "block", "trial", "task", "position", "key", "rt"]
            rows[columns].to_csv(folder / "data" / f"{name}.csv", index=False, float_format="%g")
    config = folder / "study.yaml"
    config.write_text(CONFIG, "utf-8")
    return config


if __name__ == "__main__":
    write_study(Path(sys.argv[1]), int(sys.argv[2]))
