"""The tests that the paper reports, by their names in `published.csv` and in the config's `anovas`."""

from itertools import product

from seqknow.papers.visser2007.settings import EXPERIMENTS

LEARNING_TERMS = {"practice": "session", "grammaticality": "sequence", "interaction": "sequence:session"}
EXPERIMENT_TERMS = ("group", "group:session", "group:sequence", "group:sequence:session")
PLATEAUS = ("session2", "sessions23", "sessions34")  # the analyses of the grammatical blocks
# Each is an analysis and one of its terms.
RT_TESTS = [
    *product(EXPERIMENTS, LEARNING_TERMS.values()),
    *product(["combined"], EXPERIMENT_TERMS),
    *product(PLATEAUS, ["block"]),
]

NGRAMS = {2: "bigram", 3: "trigram", 4: "quad"}  # by length, as the ids of their correlations name them
NGRAM_PLURALS = {2: "bigrams", 3: "trigrams", 4: "quadruples"}
