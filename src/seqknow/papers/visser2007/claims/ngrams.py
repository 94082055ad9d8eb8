"""The results that relate RT to generation, n-gram by n-gram."""

import pandas as pd

from seqknow.papers.claims import Finding
from seqknow.papers.visser2007.claims.lookup import Findings, positive, r_finding, rows
from seqknow.papers.visser2007.names import NGRAMS
from seqknow.settings import ALPHA

SESSIONS = (1, 2, 3, 4)
DIVIDE_MS, ENDS = 300, 5  # the paper's claim about Table 1: which RT parts how many rows at either end


def table_findings(table1: pd.DataFrame) -> Findings:
    quad = rows(table1, "quad")
    abcd = quad["ABCD"]
    dad = [row for name, row in quad.items() if "DAD" in name]
    ahead = [sign * (row[name] - abcd[name]) for row in dad for name, sign in (("rt", -1), ("trans", 1), ("gen", 1))]

    def ends(column: str) -> tuple[float, float]:
        """Whether the least probable quadruples are all slow, and whether the most probable are all fast."""
        rt = table1.dropna().sort_values(column, kind="stable")["rt"].to_numpy()
        return positive(*(rt[:ENDS] - DIVIDE_MS)), positive(*(DIVIDE_MS - rt[-ENDS:]))

    slow, fast = ends("trans")
    slow_by_gen, fast_by_gen = ends("gen")
    return {
        **{f"table1.abcd.{column}": Finding(abcd[column]) for column in ("rt", "trans", "gen")},
        **{f"table1.{name.lower()}.rt": Finding(quad[name]["rt"]) for name in ("BDAD", "CDAD")},
        "table1.dad": Finding(holds=positive(*ahead)),
        "table1.five_lowest": Finding(holds=slow),
        "table1.five_highest": Finding(holds=fast),
        "table1.not_for_gen": Finding(holds=1 - slow_by_gen * fast_by_gen),
    }


def ngram_findings(ngrams: pd.DataFrame, correlations: pd.DataFrame, growth: pd.DataFrame) -> Findings:
    cda = rows(ngrams[ngrams["ngram"] == "CDA"], "session")
    tests = rows(correlations[correlations["denominator"] == "continued"], "length", "session")
    change = rows(growth, "length")

    def test(length: int, session: int, source: str) -> Finding:
        row = tests[length, session]
        return r_finding(row[f"r_{source}"], row[f"p_{source}"], row["n"])

    found = {"ngram.trigram.s1.trans": test(3, 1, "trans")}
    for source in ("gen", "trans"):
        found |= {f"cda.{source}.session{session}": Finding(cda[session][source]) for session in (1, 4)}
        found |= {f"ngram.{name}.s4.{source}": test(length, 4, source) for length, name in NGRAMS.items()}
    for length, name in NGRAMS.items():
        found[f"delta.{name}.s1_s4"] = Finding(change[length]["difference"], p=change[length]["p_one_sided"])
    for session in SESSIONS:
        row = tests[4, session]
        found[f"delta.quad.s{session}"] = Finding(row["r_gen"] - row["r_trans"], p=row["p_one_sided"], df1=row["df"])

    short = [tests[length, 4] for length in (2, 3)]
    alike = [margin for row in short for margin in (row["r_gen"] * row["r_trans"], row["p_two_sided"] - ALPHA)]
    return found | {
        "ngram.similar_short": Finding(holds=positive(*alike)),
        "ngram.hmm_better": Finding(holds=positive(*(found[f"delta.quad.s{session}"].value for session in SESSIONS))),
        "ngram.increase": Finding(holds=positive(*(change[length]["difference"] for length in NGRAMS))),
    }
