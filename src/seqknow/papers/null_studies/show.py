"""The null studies' rates in words."""

import pandas as pd

from seqknow.report import apa

TESTS = {
    ("exp1", "sequence"): "Experiment 1: grammaticality",
    ("exp1", "sequence:session"): "Experiment 1: grammaticality × practice",
    ("exp2", "sequence"): "Experiment 2: grammaticality",
    ("exp2", "sequence:session"): "Experiment 2: grammaticality × practice",
    ("prediction", "pair"): "Experiment 2: prediction accuracy",
    ("tails", "tail"): "Embeddings: tail",
    ("tails", "embedding_length:tail"): "Embeddings: tail × length",
    ("distance", "all"): "RT with distance, all blocks",
    ("distance", "grammatical"): "RT with distance, grammatical blocks",
    ("ngrams", "bigram"): "RT with transitions, bigrams",
    ("ngrams", "trigram"): "RT with transitions, trigrams",
    ("ngrams", "quad"): "RT with transitions, quadruples",
    ("ngrams", "williams"): "Transitions beat frequencies, quadruples",
}


def named_rates(null_rates: pd.DataFrame, null_verdicts: pd.DataFrame) -> pd.DataFrame:
    """The rates with their verdicts, in the order of `TESTS`, each with its `test` in words."""
    rates = null_rates.merge(null_verdicts)
    tests = list(zip(rates["analysis"], rates["term"], strict=True))
    order = [*TESTS, *tests]  # those of a paper that is not listed come last
    rates = rates.assign(
        test=[TESTS.get(test, ": ".join(test)) for test in tests],
        place=[order.index(test) for test in tests],
    )
    return rates.sort_values("place", kind="stable")


def rate_sentence(rates: pd.DataFrame, tests: str) -> str:
    """What a set of `tests` did, to follow words such as 'Without practice,'."""
    rates = rates[rates["n"] > 0]
    if rates.empty:
        return f"the {tests} could not be made."
    low = share(rates["rate"].min())
    high = share(rates["rate"].max())
    extent = low if low == high else f"{low} to {high}"
    found = f"the {len(rates)} {tests} were significant in {extent} of studies"
    outside = rates[rates["above"] | rates["below"]]
    if outside.empty:
        return f"{found}, all within the range of chance."
    named = "; ".join(f"*{row['test']}*, {share(row['rate'])}" for row in outside.to_dict("records"))
    return f"{found}, and {len(outside)} lay outside the range of chance ({named})."


def share(value: float) -> str:
    return apa.percent(value, 0)
