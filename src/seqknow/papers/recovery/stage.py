"""The stage that simulates people from each learner, and puts them through the contest."""

import numpy as np
import pandas as pd

from seqknow.analysis.learners.contest import compare_learners
from seqknow.analysis.learners.settings import IDEAL_OBSERVER
from seqknow.analysis.moves import marked_moves
from seqknow.design.settings import Design, Group
from seqknow.material import Material
from seqknow.papers.recovery.settings import NON_LEARNER, Biases, RecoveryCheck
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.stats.intervals import binomial_interval
from seqknow.study.prepare import label_trials
from seqknow.study.settings import Conditions
from seqknow.study.simulate import simulate
from seqknow.tables import Tables
from seqknow.trials.schema import run_starts

STUDY = ["material", "strength", "source"]


def recover_learners(check: RecoveryCheck, seed: int) -> Tables:
    """A study for each material, strength and `source` of the people. Those who learn nothing have the least strength.

    `recovery_people` has each person's gain from each contestant, and `recovery_gains` each study's mean.
    `recovery_wins` says how often the source won.
    """
    sources = [(NON_LEARNER, min(check.strengths))]
    sources += [(learner, strength) for strength in check.strengths for learner in check.learners]
    by_person = []
    gains = []
    materials = {name: material for name, material in check.materials.items() if material is not None}
    for name, material in counted(materials.items()):
        for source, strength in counted(sources):
            study_seed = derive(seed, name, source, strength)
            trials = simulated_study(check, material, source, strength, study_seed)
            contest = compare_learners(trials, [*check.learners, IDEAL_OBSERVER], study_seed)
            study = {"material": name, "strength": strength, "source": source}
            by_person.append(contest.by_person.assign(**study)[[*STUDY, "subject", "learner", "gain"]])
            gains.append(contest.summary.assign(**study)[[*STUDY, "learner", "gain", "low", "high"]])
    people = pd.concat(by_person, ignore_index=True)
    means = pd.concat(gains, ignore_index=True)
    return {"recovery_people": people, "recovery_gains": means, "recovery_wins": count_wins(people, means)}


def simulated_study(check: RecoveryCheck, material: Material, source: str, strength: float, seed: int) -> pd.DataFrame:
    design = Design(blocks_per_session=check.blocks, trials=check.trials, groups={"all": Group(size=check.people)})
    trials = simulate(material, design, check.participants(source, strength), seed)["trials"]
    trials["rt"] += delays(trials, check.biases, derive(seed, "keys"))
    return label_trials(trials, material, design, Conditions(confounds="keep"))


def delays(trials: pd.DataFrame, biases: Biases, seed: int) -> np.ndarray:
    """What reversals, repeats and each person's keys add to each RT."""
    people = trials["subject"].cat.codes.to_numpy()
    keys = trials["stimulus"].cat.codes.to_numpy()
    moves = marked_moves(keys, run_starts(trials))
    of_keys = np.random.default_rng(seed).normal(0, biases.key_sd, (people.max() + 1, keys.max() + 1))
    of_moves = np.select(
        [moves["reversal"], moves["repeat"] | moves["third_in_a_row"]], [biases.reversal, biases.repeat]
    )
    return of_keys[people, keys] + of_moves


def count_wins(people: pd.DataFrame, means: pd.DataFrame) -> pd.DataFrame:
    """For each study of learners: its `winner` by mean gain, the source's own `gain`, and the `share` of its people for
    whom the source gained most, with an interval.
    """
    learners = people[people["source"] != NON_LEARNER]
    best = learners.loc[learners.groupby([*STUDY, "subject"], observed=True, sort=False)["gain"].idxmax()]
    is_right = best["learner"] == best["source"]
    wins = is_right.groupby([best[name] for name in STUDY], sort=False).agg(right="sum", people="size")
    wins["share"] = wins["right"] / wins["people"]
    wins["low"], wins["high"] = binomial_interval(wins["right"], wins["people"])
    wins["gain"] = means[means["learner"] == means["source"]].set_index(STUDY)["gain"]
    wins["winner"] = means.loc[means.groupby(STUDY)["gain"].idxmax()].set_index(STUDY)["learner"]
    return wins.reset_index()
