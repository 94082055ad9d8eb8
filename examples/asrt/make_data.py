"""Write the tutorial's raw files. The participants are simulated, and so is every effect in them.

The files have the names and the main columns of those that Vékony's (2021) jsPsych program for the ASRT task saves.
Run it as `python make_data.py`, and it writes a folder `data` in the working folder.
"""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

SEED = 1
PEOPLE = 16
BLOCKS = {1: 15, 2: 5}  # by session. The first session also has a practice block, which is numbered 0
WARM_UP = 5  # the random trials that open each block
TRIALS = WARM_UP + 80
KEYS = "sfjl"  # for the positions 1 to 4
RETAINED = {"slp": 1.0, "wk": 0.4}  # by group: the share of what was learned that is left in the second session
TRILL_COST = 20  # in ms. People are slow on A-B-A whether they learn or not


@dataclass(frozen=True)
class Person:
    pattern: list[int]
    group: str
    usual_rt: float
    learning: float  # how much faster high-frequency triplets become, in ms


def block_of_stimuli(person: Person, block: int, random: np.random.Generator) -> list[tuple[int, str]]:
    """Each trial's position, and whether it is from the pattern (P) or random (R)."""
    stimuli = []
    for trial in range(TRIALS):
        step = trial - WARM_UP
        if block > 0 and step >= 0 and step % 2 == 0:
            stimuli.append((person.pattern[step // 2 % 4], "P"))
        else:
            stimuli.append((int(random.integers(1, 5)), "R"))
    return stimuli


def expected_rt(person: Person, positions: list[int], session: int, block: int) -> float:
    """The mean RT to the last of a block's `positions` so far."""
    blocks_done = block if session == 1 else BLOCKS[1] + block
    rt = person.usual_rt + 80 * np.exp(-blocks_done / 6)
    if len(positions) < 3:
        return rt
    first, middle, last = positions[-3:]
    if first == last and first != middle:
        rt += TRILL_COST
    follows_in_pattern = person.pattern[(person.pattern.index(first) + 1) % 4]
    if last == follows_in_pattern:
        retained = 1 if session == 1 else RETAINED[person.group]
        rt -= retained * person.learning * (1 - np.exp(-blocks_done / 6))
    return rt


def key_presses(position: int, mean_rt: float, random: np.random.Generator) -> Iterator[dict]:
    """A row for each key press. After an error the stimulus stays until the right key is pressed."""
    keys = [KEYS[position - 1]]
    if random.random() < 0.05:
        keys.insert(0, random.choice([key for key in KEYS if key not in keys]))
    for press, key in enumerate(keys):
        yield {
            "rt": round(mean_rt * random.lognormal(0, 0.14)),
            "key_press": ord(key.upper()),
            "correct": "true" if key == keys[-1] else "false",
            "first_response": int(press == 0),
            "correct_pos": position,
            "correct_resp_button": keys[-1],
            "resp_button": key,
        }


def session_rows(person: Person, session: int, random: np.random.Generator) -> Iterator[dict]:
    """Everything that the program logs, the screens between the blocks included."""
    yield {"trial_type": "instructions", "rt": int(random.integers(9_000, 30_000))}
    for block in range(0 if session == 1 else 1, BLOCKS[session] + 1):
        positions = []
        for trial, (position, kind) in enumerate(block_of_stimuli(person, block, random), start=1):
            positions.append(position)
            about_trial = {"block": block, "trial_number": trial, "p_or_r": kind, "is_practice": int(block == 0)}
            for press in key_presses(position, expected_rt(person, positions, session, block), random):
                yield {"trial_type": "serial-reaction-time", **press, **about_trial}
        yield {"trial_type": "html-keyboard-response", "stimulus": f"<h2>End of block {block}</h2>"}


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(SEED)
    participants = []
    for subject in range(1, PEOPLE + 1):
        group = "slp" if subject % 2 else "wk"
        pattern = random.permutation([1, 2, 3, 4]).tolist()
        person = Person(pattern, group, usual_rt=random.normal(380, 35), learning=random.normal(28, 10))
        participants.append({"subject": subject, "grp": group, "age_yrs": random.integers(19, 36)})
        for session in BLOCKS:
            rows = pd.DataFrame(list(session_rows(person, session, random)), dtype=object)
            rows = rows.assign(trial_index=range(len(rows)), subject=subject, session=session)
            file = folder / f"ASRT_subject{subject}_session_{session}_output.csv"
            rows.to_csv(file, index=False, quoting=csv.QUOTE_ALL)
    pd.DataFrame(participants).to_csv(folder / "participants.csv", index=False)


if __name__ == "__main__":
    main(Path("data"))
