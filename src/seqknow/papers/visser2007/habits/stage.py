"""The stage that runs Experiment 2 in every cell of the map, and measures each study."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from seqknow.analysis.generation.data_sets import generation_trials
from seqknow.analysis.generation.runs import grouped_rows
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.generation_accuracy.settings import AccuracySettings
from seqknow.analysis.generation_accuracy.stage import score_generation
from seqknow.analysis.moves import marked_moves
from seqknow.analysis.trial_labels import seen_codes
from seqknow.design.settings import Design
from seqknow.hmm.markov import fit_markov
from seqknow.material import Material
from seqknow.papers.visser2007.claims.fitted_models import hmms_fit_better_than_chains
from seqknow.papers.visser2007.claims.ngrams import correlations_with_rt, williams_tests_for_quadruples
from seqknow.papers.visser2007.claims.outcomes import all_hold, is_above, is_below, is_significant
from seqknow.papers.visser2007.habits.cells import calibrated_cell, cells_of, experiment_2
from seqknow.papers.visser2007.habits.settings import HabitsCheck
from seqknow.participants.settings import Participants
from seqknow.progress import counted
from seqknow.stats.correlations import regression
from seqknow.study.runner import Pipeline
from seqknow.tables import Tables
from seqknow.trials.schema import BLOCK_COLUMNS, changes, run_starts

SESSION = 4  # of the paper's Table 1

Measures = dict[str, float]


def simulate_cells(
    pipeline: Pipeline,
    material: Material,
    design: Design,
    participants: Participants,
    generation: GenerationSettings,
    check: HabitsCheck,
    replications: list[int],
    seed: int,
) -> Tables:
    """`habits_studies`: a row for each of the `replications` of each cell, with the measures of the functions below.

    A study of non-learners has a second row, in which the same people have `slow_reversals`. An outcome is 1 if it
    holds, 0 if it does not, and NaN if it cannot be tested.
    """
    rows = []
    for replication in counted(replications):
        for cell in counted(cells_of(check, participants)):
            study_seed = cell.seed(seed, replication)
            people = cell.people(participants)
            simulated = pipeline.run(["flagged"], design=experiment_2(design), participants=people, seed=study_seed)
            study = SimulatedStudy(pipeline, simulated["flagged"], generation, study_seed)
            place = {"replication": replication, **cell._asdict(), "calibrated": cell == calibrated_cell(participants)}
            for measures in measure(study, material, check, learns=cell.learning > 0):
                rows.append(place | measures)
    return {"habits_studies": pd.DataFrame(rows)}


@dataclass(frozen=True)
class SimulatedStudy:
    pipeline: Pipeline
    flagged: pd.DataFrame
    generation: GenerationSettings
    seed: int
    _bics: dict[int, float] = field(default_factory=dict)  # of the blocks that have had all the starts

    def fitted(self, blocks: list[int]) -> Tables:
        """The tables of some blocks, as far as the `distances`, just as the whole study would give them."""
        rows = np.flatnonzero(np.isin(self.flagged["block"], blocks))
        flagged = self.flagged.take(rows).reset_index(drop=True)
        tables = self.pipeline.run(["distances"], {"flagged": flagged}, seed=self.seed)
        self._bics.update(zip(tables["fits"]["block"], tables["fits"]["bic"], strict=True))
        return tables

    def bic(self, block: int) -> float:
        """That of a block's HMM, from all the paper's starts. No block is fitted so twice."""
        if block not in self._bics:
            self.fitted([block])
        return self._bics[block]

    def quick_fits(self, starts: int) -> pd.DataFrame:
        """The `distances` of every block, from only the first of the paper's random starts."""
        fewer = self.generation.model_copy(update={"starts": min(starts, self.generation.starts)})
        tables = self.pipeline.run(["distances"], {"flagged": self.flagged}, generation=fewer, seed=self.seed)
        return tables["distances"]


def measure(study: SimulatedStudy, material: Material, check: HabitsCheck, learns: bool) -> Iterator[Measures]:
    """A study's rows. The grammatical blocks of Session 4, or of a shorter design's last, are `late`."""
    first_trials = study.flagged[changes(study.flagged, BLOCK_COLUMNS)]
    blocks = first_trials.loc[first_trials["sequence"] == "grammatical", ["session", "block"]].drop_duplicates()
    is_late = blocks["session"] == min(SESSION, blocks["session"].max())
    late = study.fitted(blocks["block"][is_late].tolist())
    quick = study.quick_fits(check.starts)
    of_generation = {
        **against_chains(study, quick, late["distances"]),
        **from_the_grammar(quick[quick["block"].isin(blocks["block"])], late["distances"]),
        **against_guessers(late["flagged"], material, study.generation),
    }
    yield {"slow_reversals": False, **of_generation, **quadruples(study.pipeline, late)}
    if not learns:
        biased = late | {"flagged": with_slow_reversals(late["flagged"], check.slow_reversal_ms)}
        yield {"slow_reversals": True, **of_generation, **quadruples(study.pipeline, biased)}


def with_slow_reversals(flagged: pd.DataFrame, ms: float) -> pd.DataFrame:
    """The trials with so much added to the RT wherever the stimulus goes back to the one before last."""
    codes = seen_codes(flagged, len(flagged["stimulus"].cat.categories))
    is_reversal = marked_moves(codes, run_starts(flagged))["reversal"]
    return flagged.assign(rt=flagged["rt"] + np.where(is_reversal, ms, 0))


def against_chains(study: SimulatedStudy, quick: pd.DataFrame, late: pd.DataFrame) -> Measures:
    """The first claim, and the same if the chain takes all of a block's runs as one sequence.

    The two chains' BICs are given by their ends over the blocks. `last_lead` is the HMM's in the last late block.
    """
    generated = generation_trials(study.flagged, study.generation)
    responses = study.flagged["response"].to_numpy(object)
    joined = []
    for rows in grouped_rows(study.flagged, generated, ["block"]).values():
        joined.append(fit_markov([responses[rows]], order=1, threshold=study.generation.threshold).bic)
    last = late.iloc[-1]
    return {
        "beats_chain": wins_every_block(study, quick),
        "beats_joined": wins_every_block(study, quick.assign(markov_bic=joined)),
        "last_lead": last["markov_bic"] - last["bic"],
        "lowest_chain_bic": quick["markov_bic"].min(),
        "highest_chain_bic": quick["markov_bic"].max(),
        "lowest_joined_bic": min(joined),
        "highest_joined_bic": max(joined),
    }


def wins_every_block(study: SimulatedStudy, quick: pd.DataFrame) -> float:
    """The first claim as the ledger measures it, at a fraction of the cost.

    Where fits are selected by BIC, further starts can only lower it. So only the blocks that a quick fit loses get all
    the paper's starts, the worst first, until one is still lost. The outcome is that of giving them to every block.
    """
    fits = quick.set_index("block")
    lead = fits["markov_bic"] - fits["bic"]
    for block in lead[lead <= 0].sort_values().index:
        bic = study.bic(block)
        fits.loc[block, "bic"] = bic
        if bic >= fits["markov_bic"][block]:
            break
    return hmms_fit_better_than_chains(fits).holds


def quadruples(pipeline: Pipeline, late: Tables) -> Measures:
    """The second claim, as the ledger measures it, and the two correlations with RT that it compares."""
    correlations = pipeline.run(["correlations"], late)["correlations"]
    with_rt = correlations_with_rt(correlations)
    test = williams_tests_for_quadruples(correlations)["visser.delta.quad.s4"]
    return {
        "transitions_better": all_hold(is_above(test.value, 0), is_significant(test.p)),
        "r_trans": with_rt["visser.ngram.quad.s4.trans"].value,
        "r_gen": with_rt["visser.ngram.quad.s4.gen"].value,
    }


def from_the_grammar(quick: pd.DataFrame, late: pd.DataFrame) -> Measures:
    """Whether the quick fits' distance falls significantly over the blocks, and the late blocks' mean by both fits."""
    line = regression(quick["block"], quick["distance"])
    return {
        "distance_falls": all_hold(is_below(line.r, 0), is_significant(line.p)),
        "distance": late["distance"].mean(),
        "quick_distance": quick["distance"][quick["block"].isin(late["block"])].mean(),
    }


def against_guessers(flagged: pd.DataFrame, material: Material, generation: GenerationSettings) -> Measures:
    """The percentage of runs whose first response is correct, against guessers who have each person's own habits."""
    pooled = generation.model_copy(update={"by": [], "guessers_avoid": None})
    first_responses = AccuracySettings(where="run_trial == 1")
    tests = score_generation(flagged, material, pooled, first_responses, confounds="control")["generation_accuracy"]
    test = tests[tests["score"] == "correct"].iloc[0]
    return {
        "beats_guessers": all_hold(is_above(test["t"], 0), is_significant(test["p"])),
        "accuracy": test["mean"],
        "guessers_accuracy": test["chance"],
    }
