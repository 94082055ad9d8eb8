"""The report's sentences on generation accuracy."""

import pandas as pd

from seqknow.report import apa
from seqknow.report.phrases import plural, with_code


def accuracy_in_words(table: pd.DataFrame) -> str:
    sentences = []
    for score, own in table.groupby("score", sort=False):
        tested = own[own["p"].notna()]
        above = tested["mean"] > tested["chance"]
        sides = {"above": tested[above & (tested["p"] < 0.05)], "below": tested[~above & (tested["p"] < 0.05)]}
        found = [f"significantly {side} chance in {len(rows)}" for side, rows in sides.items() if len(rows)]
        start = f"The share of {score} responses"
        if tested.empty:
            why = "set `generation_accuracy.chance`" if own["chance"].isna().all() else "it needs people who differ"
            sentences.append(f"{start} could not be tested against chance: {with_code(why)}.")
        else:
            verdict = f"was {apa.listing(found)} of" if found else "did not differ significantly from chance in"
            sentences.append(f"{start} {verdict} the {plural(len(tested), 'data set')} tested.")
    return " ".join(sentences)
