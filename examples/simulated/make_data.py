"""Write the example's data files, as a lab's program might save them. The participants are simulated.

Run it as `python make_data.py [FOLDER]`.
"""

import sys
from pathlib import Path

from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.participants.settings import Participants
from seqknow.study.simulate import simulate

SEED = 1
MATERIAL = Material(second_order="121323", noise=0.15)
PEOPLE = 8
GENERATION = {"runs": 5, "trials": 25, "length": (3, 7), "rt_length": (15, 25)}
LEARNING_RATES = {"single": 0.05, "dual": 0.005}  # by condition: a second task is made to slow learning down
KEYS = {"1": "j", "2": "k", "3": "l"}
COLUMNS = {"group": "condition", "stimulus": "position"}


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for place, (condition, rate) in enumerate(LEARNING_RATES.items()):
        groups = {condition: {"size": PEOPLE, "generation": GENERATION}}
        design = Design.model_validate({"blocks_per_session": 6, "trials": 120, "groups": groups})
        people = Participants(rate=rate, sharpness_first=1, sharpness_later=1, reversal_odds=1, fresh_odds=1)
        trials = simulate(MATERIAL, design, people, SEED)["trials"].rename(columns=COLUMNS)
        trials = trials.assign(
            participant=[f"p{place * PEOPLE + int(subject):02}" for subject in trials["subject"]],
            task=trials["task"].map({"rt": "respond", "generation": "generate"}),
            key=trials["response"].map(KEYS),
            rt=(trials["rt"] / 1000).round(3),
        )
        for participant, person_trials in trials.groupby("participant"):
            columns = ["participant", "condition", "block", "trial", "task", "position", "key", "rt"]
            person_trials[columns].to_csv(folder / f"{participant}.csv", index=False, lineterminator="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("data"))
