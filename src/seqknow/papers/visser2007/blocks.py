"""The stage that follows the fitted models from block to block, and sets them beside RT."""

import numpy as np
import pandas as pd

from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.design.settings import Design
from seqknow.errors import InputError
from seqknow.papers.visser2007.settings import EXPERIMENTS
from seqknow.stats.correlations import regression
from seqknow.tables import Tables


def relate_blocks(
    curves: pd.DataFrame,
    distances: pd.DataFrame,
    models: pd.DataFrame,
    design: Design,
    generation: GenerationSettings,
    least_drawn: float,
) -> Tables:
    """`blocks`: each block's mean RT, distance and transitions. `trends`: the distance against RT and against block."""
    if generation.by != ["block"]:
        raise InputError("visser2007.generation.by must be [block]: the paper's analyses take one model a block.")
    rt = mean_rt(curves, EXPERIMENTS["exp2"])["mean"]
    blocks = distances[["set", "block", "distance"]].assign(
        session=design.session_of(distances["block"]),
        grammatical=~distances["block"].isin(design.random_blocks),
        rt=rt.reindex(distances["block"]).to_numpy(),
    )
    blocks = blocks.join(count_arcs(models, generation.threshold, least_drawn), on="set")
    return {"blocks": blocks, "trends": regress_distance(blocks, design.sessions)}


def mean_rt(curves: pd.DataFrame, group: str) -> pd.DataFrame:
    """One experiment's RT curve, by block."""
    return curves[(curves["curve"] == "rt") & (curves["group"] == group)].set_index("block")


def count_arcs(models: pd.DataFrame, threshold: float, least_drawn: float) -> pd.DataFrame:
    """For each model, the ungrammatical transitions that are not zero and those that Figure 4 would draw.

    The paper does not say which it counts. The mean is of the drawn transitions, and
    `grammatical_stronger` is the share of the grammar's transitions that are more probable than in the first model.
    """
    arcs = models[models["source"] > 0]  # source 0 holds the initial probabilities
    probability = arcs["probability"]
    is_ungrammatical = ~arcs["grammatical"]
    is_drawn = is_ungrammatical & (probability >= least_drawn)
    is_nonzero = is_ungrammatical & (probability > threshold)
    in_first_model = arcs.groupby(["source", "target"])["probability"].transform("first")
    is_stronger = (probability > in_first_model).astype(float)
    model = arcs["set"]
    counts = {
        "ungrammatical_nonzero": is_nonzero.groupby(model).sum(),
        "ungrammatical_drawn": is_drawn.groupby(model).sum(),
        "grammatical_stronger": is_stronger.where(arcs["grammatical"]).groupby(model).mean(),
        "ungrammatical_mean": probability.where(is_drawn).groupby(model).mean(),
    }
    return pd.DataFrame(counts).fillna(0)


def regress_distance(blocks: pd.DataFrame, sessions: int) -> pd.DataFrame:
    """The regressions of distance `on` RT and on the block's number, over each of several sets of `blocks`."""
    session = blocks["session"].to_numpy()
    grammatical = blocks["grammatical"].to_numpy()
    subsets = {
        "all": np.ones(len(blocks), bool),
        "grammatical": grammatical,
        "sessions12": grammatical & (session <= 2),
        "sessions34": grammatical & (session >= 3),
    }
    for number in range(1, sessions + 1):
        subsets[f"session{number}"] = grammatical & (session == number)

    distance = blocks["distance"].to_numpy(float)
    rows = []
    for on in ("rt", "block"):
        predictor = blocks[on].to_numpy(float)
        for name, chosen in subsets.items():
            line = regression(predictor[chosen], distance[chosen])
            rows.append({"on": on, "blocks": name, **line._asdict()})
    return pd.DataFrame(rows)
