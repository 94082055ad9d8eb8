"""What a run of the study says about each of the paper's results. ledger.yaml puts each criterion in words."""

from math import hypot, nan

import numpy as np
import pandas as pd

from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.papers.claims import Finding, claim
from seqknow.papers.cleeremans1997.calibration import calibrated_values
from seqknow.papers.cleeremans1997.schedule import embedding_lengths, loops
from seqknow.papers.cleeremans1997.settings import FLAT, GROUPS, INCREMENTAL, PEOPLE, TAILS, NetworkScoring
from seqknow.settings import ALPHA
from seqknow.stats.student import two_sided_p

Findings = dict[str, Finding]


@claim("cd.*")
def find(
    scoring: NetworkScoring,
    univariate: pd.DataFrame,
    contrasts: pd.DataFrame,
    network_scores: pd.DataFrame,
    advantages: pd.DataFrame,
    final_advantages: pd.DataFrame,
) -> Findings:
    found = network_findings(network_scores, scoring.criterion) | anova_findings(univariate, contrasts)
    shortest = final_advantages[final_advantages["embedding_length"] == 1].set_index("group").reindex(GROUPS)
    p = two_sided_p(shortest["advantage"] / shortest["se"], shortest["n"] - 1)
    learn = dict(zip(GROUPS, (shortest["advantage"] > 0) & (p / 2 < ALPHA), strict=True))
    final = advantages[advantages["session"] > advantages["session"].max() - scoring.final_sessions]
    z = (final["z"] - final["z_none"]).groupby(final["source"]).mean()
    return found | {
        "cd.human.both": Finding(holds=all(learn.values())),
        "cd.aarn.weaker": Finding(holds=z["aarn"] < z[PEOPLE]),
        "cd.conclusion": Finding(holds=learn[FLAT] and found["cd.srn.flat"].holds),
    }


@claim("cd.design.*", "cd.schedule.*", "cd.lengths.*")
def design_findings(material: Material, design: Design) -> Findings:
    flat, incremental = (np.array(loops(material, design, group)) for group in GROUPS)
    steps = np.flatnonzero(np.diff(incremental)) + 1
    lengths = embedding_lengths(material, design)["lengths"].query("session == 1")
    counts = lengths.pivot(index="embedding_length", columns="group", values="count")
    excess = counts[INCREMENTAL] - counts[FLAT]
    return {
        "cd.design.trials": Finding(design.blocks * design.trials),
        "cd.schedule.every": Finding(steps[-1] / len(steps) if len(steps) else nan),
        "cd.schedule.converge": Finding(holds=design.sessions == 10 and np.array_equal(flat[8:], incremental[8:])),
        "cd.lengths.reversal": Finding(holds=(excess.loc[:2] > 0).all() and (excess.loc[3:] < 0).all()),
    }


def network_findings(network_scores: pd.DataFrame, criterion: float) -> Findings:
    scores = network_scores.set_index(["measure", "architecture", "group", "embedding_length"]).sort_index()
    learns = scores.loc["probe", "advantage"] > criterion
    flat, incremental = (scores.loc["probe", "srn", group, 1] for group in GROUPS)
    t = (incremental["advantage"] - flat["advantage"]) / (hypot(flat["se"], incremental["se"]) or nan)
    p = float(two_sided_p(t, min(flat["n"], incremental["n"]) - 1))  # the fewest df that Welch's test can have
    own = scores.loc["averaged", "srn", INCREMENTAL, 1]
    return {
        "cd.srn.flat": Finding(holds=not learns["srn", FLAT].any()),
        "cd.srn.incremental": Finding(holds=learns["srn", INCREMENTAL, 1]),
        "cd.srn.incremental.l1": Finding(100 * own["advantage"] / own["unlikely"]),
        "cd.srn.regimen": Finding(p=p, holds=t > 0 and p < ALPHA),
        "cd.aarn.both": Finding(holds=all(learns["aarn", group, 1] for group in GROUPS)),
    }


def anova_findings(univariate: pd.DataFrame, contrasts: pd.DataFrame) -> Findings:
    terms = univariate[univariate["analysis"] == TAILS].set_index("term")
    by_length = contrasts[contrasts["analysis"] == TAILS].set_index("level")
    advantage, short = by_length["difference"], by_length.index.isin(["1", "2"])

    def test(term: str, holds: bool) -> Finding:
        row = terms.loc[term]
        return Finding(row["F"], p=row["p"], holds=holds, df1=row["df1"], df2=row["df2"])

    def absent(p: pd.Series) -> Finding:
        return Finding(p=p.min(), holds=len(p) > 0 and (p >= ALPHA).all())

    def faster(length: str) -> Finding:
        return Finding(p=(p := by_length["p"][length]), holds=advantage[length] > 0 and p < ALPHA)

    return {name: Finding(value) for name, value in calibrated_values(univariate, contrasts).items()} | {
        "cd.human.condition": absent(terms["p"][["group"]]),
        "cd.human.session": absent(terms["p"][["session"]]),
        "cd.human.tail": test("tail", advantage.mean() > 0),
        "cd.human.tail_x_length": test("embedding_length:tail", advantage[short].mean() > advantage[~short].mean()),
        "cd.human.contrast.l1": faster("1"),
        "cd.human.contrast.l2": faster("2"),
        "cd.human.contrast.l3plus": absent(by_length["p"][~short]),
        "cd.human.equal": absent(terms["p"][["group:tail", "group:embedding_length:tail"]]),
    }
