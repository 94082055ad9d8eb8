"""The results that the simulated participants were tuned to."""

from collections.abc import Callable

import pandas as pd

from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.tables import Tables


def simulate_targets(run: Callable[..., Tables], generation: GenerationSettings) -> dict[str, float]:
    """Only four blocks' distances are targets, and the n-grams' RTs need no good fit: that saves most of the work."""
    four_blocks = generation.model_copy(update={"where": "block in [1, 11, 13, 23]"})
    tables = run(["exclusions", "curves", "distances"], generation=four_blocks)
    rough = generation.model_copy(update={"starts": 1, "tolerance": 0.5})
    ngrams = run(["ngrams"], {"flagged": tables["flagged"]}, generation=rough)["ngrams"]
    return calibrated_values(tables["exclusions"], tables["curves"], tables["curve_cells"], tables["distances"], ngrams)


def calibrated_values(
    exclusions: pd.DataFrame,
    curves: pd.DataFrame,
    curve_cells: pd.DataFrame,
    distances: pd.DataFrame,
    ngrams: pd.DataFrame,
) -> dict[str, float]:
    outliers = exclusions[exclusions["rule"] == "sd"].set_index("group")["removed"]
    accuracy = curves[curves["curve"] == "accuracy"].groupby("group", observed=True)["mean"].mean()
    rt = curves[(curves["curve"] == "rt") & (curves["group"] == "Experiment 2")].set_index("block")["mean"]
    prediction = curve_cells[curve_cells["curve"] == "prediction"].groupby("pair")["value"].agg(["mean", "std"])
    distance = distances.set_index("block")["distance"]
    cda = ngrams[ngrams["ngram"] == "CDA"].set_index("session")["rt"]
    nan = float("nan")
    return {
        **{f"visser.outliers.exp{n}.count": outliers.get(f"Experiment {n}", nan) for n in (1, 2)},
        **{f"visser.accuracy.exp{n}.mean": accuracy.get(f"Experiment {n}", nan) for n in (1, 2)},
        "visser.gen.first_pair.mean": prediction["mean"].iloc[0],
        "visser.gen.last_pair.mean": prediction["mean"].iloc[-1],
        "visser.gen.last_pair.sd": prediction["std"].iloc[-1],
        **{f"visser.distance.block{block}": distance.get(block, nan) for block in (1, 11, 13, 23)},
        **{f"visser.rt.exp2.block{block}": rt.get(block, nan) for block in (13, 23)},
        **{f"visser.cda.rt.session{session}": cda.get(session, nan) for session in (1, 4)},
    }
