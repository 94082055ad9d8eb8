"""The results on prediction, the fitted models and the interviews."""

import numpy as np
import pandas as pd

from seqknow.papers.claims import Finding
from seqknow.papers.visser2007.claims.lookup import Findings, Rows, f_finding, positive, r_finding, rows
from seqknow.settings import ALPHA

NEAR = 0.1  # nats from the baseline: about the SD of a fit to guessing


def prediction_findings(curve_cells: pd.DataFrame, predictions: pd.DataFrame, univariate: Rows) -> Findings:
    cells = curve_cells[curve_cells["curve"] == "prediction"]
    first, last = (cells["value"][cells["pair"] == pair] for pair in (cells["pair"].min(), cells["pair"].max()))
    return {
        "gen.first_pair.sd": Finding(first.std()),
        "gen.block1": Finding(rows(predictions, "block")[1]["mean"]),
        "gen.practice": f_finding(univariate["prediction", "pair"], last.mean() - first.mean()),
    }


def model_findings(distances: pd.DataFrame, blocks: pd.DataFrame) -> Findings:
    block = rows(blocks, "block")
    early, late = block[1], block[23]
    stronger = late["grammatical_mean"] - early["grammatical_mean"]
    weaker = early["ungrammatical_mean"] - late["ungrammatical_mean"]
    advantage = distances["markov_bic"] - distances["bic"]
    return {
        "hmm.block1.ungrammatical": Finding(early["ungrammatical_drawn"]),
        "hmm.block23.ungrammatical": Finding(late["ungrammatical_drawn"]),
        "hmm.arcs_improve": Finding(holds=positive(stronger, weaker)),
        "bic.markov": Finding(distances["markov_bic"].min(), distances["markov_bic"].max()),
        "bic.hmm": Finding(distances["bic"].max()),
        "bic.hmm_better": Finding((advantage > 0).sum(), holds=positive(*advantage)),
        "discussion.hmm_parameters": Finding(distances["parameters"].mean()),
    }


def baseline_findings(blocks: pd.DataFrame, baseline: pd.DataFrame, interview: pd.DataFrame) -> Findings:
    chance, reported = baseline["distance"].astype(float).median(), interview["distance"].iloc[0]
    random = blocks["distance"][~blocks["grammatical"]]
    return {
        "distance.baseline": Finding(chance),
        "distance.random_blocks": Finding(holds=positive(*(chance - random))),
        "interview.distance": Finding(reported),
        "interview.worse_than_generation": Finding(
            holds=positive(reported - blocks["distance"].max(), NEAR - abs(reported - chance))
        ),
        "discussion.verbal_chance": Finding(holds=positive(reported - (chance - NEAR))),
    }


def trend_findings(blocks: pd.DataFrame, trends: pd.DataFrame, multivariate: Rows) -> Findings:
    trend, block = rows(trends, "on", "blocks"), rows(blocks, "block")

    def test(on: str, name: str) -> Finding:
        return r_finding(*(trend[on, name][column] for column in ("r", "p", "n")))

    def falls(name: str) -> tuple[float, float]:
        return -trend["block", name]["r"], ALPHA - trend["block", name]["p"]

    def level(analysis: str) -> float:
        return multivariate[analysis, "block"]["p"] - ALPHA

    random = blocks["block"][~blocks["grammatical"]]
    jump = pd.Series([block[number]["distance"] - block[number - 1]["distance"] for number in random]).mean()
    early, late, overall = (trend["rt", name] for name in ("sessions12", "sessions34", "grammatical"))
    within = np.mean([trend["rt", f"session{number}"]["r"] for number in (1, 2, 3, 4)])
    improving = [-trend["block", f"session{number}"]["r"] for number in (2, 3, 4)]
    return {
        **{f"distance.r.{name}": test("rt", name) for name in ("all", "grammatical", "sessions12", "sessions34")},
        **{f"distance.trend.{name}": test("block", name) for name in ("session3", "session4")},
        "distance.like_rt": Finding(holds=positive(*falls("grammatical"), jump)),
        "ngram.reverse": Finding(holds=positive(early["r"], ALPHA - early["p"], early["r"] - late["r"])),
        "discussion.gen_continues": Finding(holds=positive(*falls("sessions34"), level("sessions34"))),
        "discussion.gen_within": Finding(holds=positive(*improving, level("session2"), level("sessions34"))),
        "discussion.within_weaker": Finding(holds=positive(overall["r"] - within)),
    }
