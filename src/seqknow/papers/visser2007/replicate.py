"""The stage that runs the whole study again for each seed, through the stages of the single run."""

from seqknow.analysis.exclusion_rules import Rule
from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.papers.visser2007.blocks import relate_blocks
from seqknow.papers.visser2007.interview import fit_interview
from seqknow.papers.visser2007.ngrams import compare_sessions
from seqknow.papers.visser2007.screening import screen_trials
from seqknow.papers.visser2007.settings import Interview
from seqknow.participants.settings import Participants
from seqknow.study.anovas import run_anovas
from seqknow.study.correlations import correlate_ngrams
from seqknow.study.curves import learning_curves
from seqknow.study.distances import measure_distances
from seqknow.study.fits import fit_generation, fit_guessing
from seqknow.study.prepare import prepare
from seqknow.study.settings import AnovaSettings, Conditions, CurveSettings, GenerationSettings, NgramSettings
from seqknow.study.simulate import simulate
from seqknow.tables import Tables, stacked_tables


def replicate(
    material: Material,
    design: Design,
    participants: Participants,
    conditions: Conditions,
    exclude: list[Rule],
    curves: dict[str, CurveSettings],
    anovas: dict[str, AnovaSettings],
    generation: GenerationSettings,
    ngrams: NgramSettings,
    interview: Interview,
    seeds: dict[int, int],
    drop_planted: bool = False,
) -> Tables:
    """The statistics of each replication, by its number. As in the paper, each has one fit to guessing.

    Where the single run reads files, the config's `analysed` names their participants and not the simulated ones.
    `drop_planted` then drops those with a planted slow block in its place.
    """
    if drop_planted:
        kept = " and ".join(["block > 0", *(f"subject != {slow.subject}" for slow in participants.slow_blocks)])
        conditions = conditions.model_copy(update={"columns": conditions.columns | {"analysed": kept}})

    def study(seed: int) -> Tables:
        trials = simulate(material, design, participants, seed)["trials"]
        results = prepare(trials, material, design, conditions, exclude)
        flagged = results.pop("flagged")
        results |= screen_trials(flagged, exclude) | learning_curves(flagged, curves) | run_anovas(flagged, anovas)
        results |= fit_generation(flagged, material, generation, seed)
        models = results.pop("models")
        results |= fit_guessing(flagged, material, generation.model_copy(update={"baseline": 1}), seed)
        results |= measure_distances(results.pop("fits"), models, material)
        results |= relate_blocks(results["curves"], results["distances"], models, design, generation)
        results |= correlate_ngrams(flagged, models, material, generation, ngrams)
        results |= compare_sessions(results["ngrams"], results["correlations"])
        results |= fit_interview(material, generation, interview, seed)
        # Of the participants' own values, only the predictions are read again.
        cells = results["curve_cells"]
        return results | {"curve_cells": cells[cells["curve"] == "prediction"]}

    return stacked_tables({number: study(seed) for number, seed in seeds.items()}, "replication")
