"""The results that the simulated participants were tuned to."""

from collections.abc import Callable

import pandas as pd

from seqknow.tables import Tables


def simulate_targets(run: Callable[..., Tables]) -> dict[str, float]:
    tables = run(["univariate", "contrasts"])
    return calibrated_values(tables["univariate"], tables["contrasts"])


def calibrated_values(univariate: pd.DataFrame, contrasts: pd.DataFrame) -> dict[str, float]:
    mse = univariate[univariate["analysis"] == "tails"].set_index("term")["mse"]
    advantage = contrasts[contrasts["analysis"] == "tails"].set_index("level")["difference"]
    return {
        "cd.human.advantage.l1": advantage["1"],
        "cd.human.advantage.l2": advantage["2"],
        "cd.human.tail.mse": mse["tail"],
        "cd.human.tail_x_length.mse": mse["embedding_length:tail"],
    }
