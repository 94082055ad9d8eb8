"""The stages that calibrate each paper's participants."""

from collections.abc import Mapping

import pandas as pd

from seqknow.analysis.exclusion_rules import Rule
from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.papers.calibration.search import search
from seqknow.papers.calibration.settings import Calibration
from seqknow.papers.cleeremans1997 import calibrated as cleeremans
from seqknow.papers.visser2007 import calibrated as visser
from seqknow.participants.settings import Participants
from seqknow.seeds import derive
from seqknow.settings import validated
from seqknow.study.anovas import run_anovas
from seqknow.study.correlations import correlate_ngrams
from seqknow.study.curves import learning_curves
from seqknow.study.distances import measure_distances
from seqknow.study.fits import fit_generation
from seqknow.study.prepare import prepare
from seqknow.study.settings import AnovaSettings, Conditions, CurveSettings, GenerationSettings, NgramSettings
from seqknow.study.simulate import simulate
from seqknow.tables import Tables


def calibrate(
    published: pd.DataFrame,
    paper: str,
    material: Material,
    design: Design,
    participants: Participants,
    conditions: Conditions,
    exclude: list[Rule],
    curves: dict[str, CurveSettings],
    anovas: dict[str, AnovaSettings],
    generation: GenerationSettings | None,
    ngrams: NgramSettings | None,
    calibration: Calibration,
    seed: int,
) -> Tables:
    """The parameters to put in the config. Their seeds belong to no run of the build."""

    def simulation(parameters: dict[str, float], run: int) -> Mapping[str, float]:
        people = validated(Participants, participants.model_dump() | parameters)
        prepared = prepare(simulate(material, design, people, run)["trials"], material, design, conditions, exclude)
        if generation and ngrams:
            return _visser(prepared, material, curves, generation, ngrams, run)
        tests = run_anovas(prepared["flagged"], anovas)
        return cleeremans.calibrated_values(tests["univariate"], tests["contrasts"])

    rows = published[(published["paper"] == paper) & (published["basis"] == "calibrated")]
    targets = dict(zip(rows["id"], rows["value"].astype(float), strict=True))
    found = search(simulation, targets, calibration, derive(seed, "calibration"))
    return {"calibration": pd.DataFrame(found.items(), columns=["parameter", "value"])}


def _visser(
    prepared: Tables,
    material: Material,
    curves: dict[str, CurveSettings],
    generation: GenerationSettings,
    ngrams: NgramSettings,
    seed: int,
) -> Mapping[str, float]:
    """Only four blocks' distances are targets, and the n-grams' RTs need no good fit: that saves most of the work."""
    flagged = prepared["flagged"]
    four = fit_generation(flagged, material, generation.model_copy(update={"where": "block in [1, 11, 13, 23]"}), seed)
    rough = fit_generation(flagged, material, generation.model_copy(update={"starts": 1, "tolerance": 0.5}), seed)
    return visser.calibrated_values(
        prepared["exclusions"],
        **learning_curves(flagged, curves),
        **measure_distances(four["fits"], four["models"], material),
        ngrams=correlate_ngrams(flagged, rough["models"], material, generation, ngrams)["ngrams"],
    )
