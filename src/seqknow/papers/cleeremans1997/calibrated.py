"""The results that the simulated participants were tuned to."""

import pandas as pd


def calibrated_values(univariate: pd.DataFrame, contrasts: pd.DataFrame) -> dict[str, float]:
    mse = univariate[univariate["analysis"] == "tails"].set_index("term")["mse"]
    advantage = contrasts[contrasts["analysis"] == "tails"].set_index("level")["difference"]
    return {
        "cd.human.advantage.l1": advantage["1"],
        "cd.human.advantage.l2": advantage["2"],
        "cd.human.tail.mse": mse["tail"],
        "cd.human.tail_x_length.mse": mse["embedding_length:tail"],
    }
