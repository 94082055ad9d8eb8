"""The stage that finds the learning rates of a grid without a pilot, and how much they are to differ over people."""

import numpy as np
import pandas as pd

from seqknow.design.settings import Design
from seqknow.errors import InputError
from seqknow.participants.settings import Participants
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.study.power.plan import Plan
from seqknow.study.power.replicate import differences_in
from seqknow.study.power.variants import Scenario, people_in, resized
from seqknow.study.runner import Pipeline
from seqknow.tables import Tables

PEOPLE = 300  # who are simulated in each round, unless that would be more than TRIALS
TRIALS = 1_500_000
FEWEST_PEOPLE = 50
ROUNDS = 20
CLOSE_ENOUGH = 0.02  # as a share of what is wanted
TOO_FAR = 0.1
WIDEST_RATE_SD = 2.5


def tune(
    pipeline: Pipeline,
    design: Design,
    participants: Participants,
    plan: Plan,
    effects: list[float],
    in_ms: bool,
    seed: int,
) -> Tables:
    """`power_rates` has a row for each `effect`.

    `multiple` and `other_multiple` are the two groups' multiples of the participants' learning rate, and `rate_sd` is
    its spread. They give an effect in ms, and the plan's `spread`, at the design's own length.
    """
    other_share = plan.comparison.rate if plan.comparison else 1
    sample = _Sample(pipeline, design, participants, plan, seed) if in_ms or plan.spread else None
    rows = []
    for effect in counted(effects):
        multiple = 1.0 if in_ms else effect
        rate_sd = plan.spread or participants.rate_sd
        if sample:
            multiple, rate_sd = sample.search(multiple, rate_sd, effect if in_ms else None, plan.spread)
        other_multiple = other_share * multiple
        if sample and in_ms and other_share not in (0, 1):
            other_multiple, _ = sample.search(other_multiple, rate_sd, other_share * effect, None)
        rows.append((effect, multiple, other_multiple, rate_sd))
    return {"power_rates": pd.DataFrame(rows, columns=["effect", "multiple", "other_multiple", "rate_sd"])}


class _Sample:
    """The same people on the same trials, with and without learning. Nearly all of their trial noise cancels."""

    def __init__(self, pipeline: Pipeline, design: Design, participants: Participants, plan: Plan, seed: int) -> None:
        trials_each = design.person_length(design.groups[str(plan.group)])
        size = max(min(PEOPLE, TRIALS // trials_each), FEWEST_PEOPLE)
        self.pipeline = pipeline
        self.design = resized(design, str(plan.group), size, design.blocks)
        self.participants = participants
        self.contrast = plan.contrasts["learning"]
        self.seed = derive(seed, "tuning")
        self.without_learning = self.scores(0, 0)

    def scores(self, multiple: float, rate_sd: float) -> np.ndarray:
        people = people_in(self.participants, Scenario(multiple, practice=True)).model_copy(update={"rate_sd": rate_sd})
        flagged = self.pipeline.run(["flagged"], design=self.design, participants=people, seed=self.seed)["flagged"]
        return differences_in(flagged, self.contrast, self.design, self.design.blocks).values[:, 0]

    def search(self, multiple: float, rate_sd: float, ms: float | None, spread: float | None) -> tuple[float, float]:
        """The multiple that gives `ms`, and the rate_sd that gives `spread`. Where one is None, its value stays."""
        mean = 0.0
        for _ in range(ROUNDS):
            learned = self.scores(multiple, rate_sd) - self.without_learning
            last_mean = mean
            mean = abs(np.nanmean(learned))
            if mean == last_mean or np.isnan(mean):  # the rate has no hold on these participants, or no more
                break
            effect_ratio = ms / mean if ms else 1
            spread_ratio = spread * mean / np.nanstd(learned, ddof=1) if spread else 1
            next_rate_sd = min(rate_sd * spread_ratio, WIDEST_RATE_SD) if spread else rate_sd
            if abs(effect_ratio - 1) < CLOSE_ENOUGH and abs(next_rate_sd - rate_sd) <= CLOSE_ENOUGH * rate_sd:
                break
            multiple *= effect_ratio
            rate_sd = next_rate_sd
        if ms and not abs(mean / ms - 1) < TOO_FAR:
            raise InputError(
                f"power: we found no learning rate that gives an effect of {ms:g} ms in this design. The search ended "
                f"at {mean:.0f} ms. Change `effects_ms`, the length of the training or the `participants`."
            )
        return multiple, rate_sd
