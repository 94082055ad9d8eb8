"""The stages that run both studies on participants who learn nothing, and count the significant tests."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from seqknow.analysis.exclusion_rules import Rule
from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.papers.cleeremans1997.settings import TAILS
from seqknow.papers.robustness.settings import ALPHA
from seqknow.papers.visser2007.blocks import relate_blocks
from seqknow.papers.visser2007.names import EXPERIMENTS, NGRAMS
from seqknow.participants.settings import Participants
from seqknow.stats.intervals import binomial_interval
from seqknow.study.anovas import run_anovas
from seqknow.study.correlations import correlate_ngrams
from seqknow.study.curves import learning_curves
from seqknow.study.distances import measure_distances
from seqknow.study.fits import fit_generation
from seqknow.study.prepare import prepare
from seqknow.study.settings import AnovaSettings, Conditions, Contrast, CurveSettings, GenerationSettings, NgramSettings
from seqknow.study.simulate import simulate
from seqknow.tables import Tables


class Learning(NamedTuple):
    """Where an ANOVA shows sequence learning: in a factor whose later levels score higher, and in how that varies."""

    method: str  # the paper's own
    factor: str
    by: str | None = None
    interaction: str | None = None
    grows: bool = True  # whether learning makes the effect larger at the last level of `by` than at the first


class Test(NamedTuple):
    analysis: str
    term: str
    p: float
    as_learning: bool  # whether the effect runs as learning would make it


LEARNING = {
    **dict.fromkeys(EXPERIMENTS, Learning("multivariate", "sequence", "session", "sequence:session")),
    "prediction": Learning("univariate", "pair"),
    TAILS: Learning("univariate", "tail", "embedding_length", "embedding_length:tail", grows=False),
}
CORRELATIONS = ("distance", "ngrams")  # the analyses that are not ANOVAs


def replicate_null(
    material: Material,
    design: Design,
    participants: Participants,
    conditions: Conditions,
    exclude: list[Rule],
    curves: dict[str, CurveSettings],
    anovas: dict[str, AnovaSettings],
    generation: GenerationSettings | None,
    ngrams: NgramSettings | None,
    starts: int,
    seeds: dict[int, int],
    practices: tuple[bool, ...] = (False, True),
) -> Tables:
    """`null_tests`: every test in each replication, on the same people without and with general practice."""
    # Without learning the lags have no effect, but for the time that they take.
    unlearning = participants.model_copy(update={"learner": "none", "lags": 1, "slow_blocks": []})
    rows = []
    for number, seed in seeds.items():
        fitted: Tables = {}
        for practice in practices:
            people = unlearning if practice else unlearning.model_copy(update={"practice_ms": 0.0})
            trials = simulate(material, design, people, seed)["trials"]
            flagged = prepare(trials, material, design, conditions, exclude)["flagged"]
            tests = list(_anova_tests(flagged, anovas))
            if generation and ngrams:
                if not fitted:  # practice changes RTs alone, so both conditions generate the same sequences
                    fitted = fit_generation(flagged, material, generation.model_copy(update={"starts": starts}), seed)
                    fitted |= measure_distances(fitted["fits"], fitted["models"], material)
                tests += _distance_tests(flagged, fitted, design, curves, generation)
                tests += _ngram_tests(flagged, fitted["models"], material, design, generation, ngrams)
            rows += [(number, practice, *test) for test in tests]
    return {"null_tests": pd.DataFrame(rows, columns=["replication", "practice", *Test._fields])}


def count_rejections(null_tests: pd.DataFrame) -> Tables:
    """`null_rates`: how often each test is significant, and how often in the direction of learning too.

    A replication in which a test could not be made is not counted for it.
    """
    significant = null_tests["p"] < ALPHA
    rates = (
        null_tests.assign(significant=significant, as_learning=significant & null_tests["as_learning"])
        .groupby(["analysis", "term", "practice"], sort=False, as_index=False)
        .agg(n=("p", "count"), significant=("significant", "sum"), as_learning=("as_learning", "sum"))
    )
    low, high = binomial_interval(rates["significant"], rates["n"])
    kind = rates["analysis"].isin(CORRELATIONS).map({False: "anova", True: "correlation"})
    return {"null_rates": rates.assign(kind=kind, rate=rates["significant"] / rates["n"], low=low, high=high)}


def _anova_tests(flagged: pd.DataFrame, anovas: dict[str, AnovaSettings]) -> Iterator[Test]:
    for name, learning in LEARNING.items():
        if name not in anovas:
            continue
        settings = anovas[name].model_copy(update={"contrasts": [Contrast(factor=learning.factor, by=learning.by)]})
        results = run_anovas(flagged, {name: settings})
        # Every multivariate criterion gives the same p in a single group.
        p = results[learning.method].drop_duplicates("term").set_index("term")["p"]
        effects = results["contrasts"]["difference"]
        yield Test(name, learning.factor, p[learning.factor], effects.mean() > 0)
        if term := learning.interaction:
            yield Test(name, term, p[term], (effects.iloc[-1] > effects.iloc[0]) == learning.grows)


def _distance_tests(
    flagged: pd.DataFrame,
    fitted: Tables,
    design: Design,
    curves: dict[str, CurveSettings],
    generation: GenerationSettings,
) -> Iterator[Test]:
    means = learning_curves(flagged, {"rt": curves["rt"]})["curves"]
    trends = relate_blocks(means, fitted["distances"], fitted["models"], design, generation)["trends"]
    for trend in trends.query("on == 'rt' and blocks in ['all', 'grammatical']").to_dict("records"):
        yield Test("distance", trend["blocks"], trend["p"], trend["r"] > 0)


def _ngram_tests(
    flagged: pd.DataFrame,
    models: pd.DataFrame,
    material: Material,
    design: Design,
    generation: GenerationSettings,
    ngrams: NgramSettings,
) -> Iterator[Test]:
    """Those of the last session, for which the paper reports them."""
    last = ngrams.model_copy(update={"where": f"({ngrams.where or True}) and session == {design.sessions}"})
    correlations = correlate_ngrams(flagged, models, material, generation, last)["correlations"]
    for row in correlations[correlations["denominator"] == "continued"].to_dict("records"):
        kind = NGRAMS.get(row["length"], f"{row['length']}-gram")
        yield Test("ngrams", kind, row["p_trans"], row["r_trans"] < 0)
        if kind == "quad":
            yield Test("ngrams", "williams", row["p_one_sided"], row["t"] < 0)
