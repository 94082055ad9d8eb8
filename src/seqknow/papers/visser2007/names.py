"""The names and constants that this paper's analyses share with its config and its page."""

EXPERIMENTS = {"exp1": "Experiment 1", "exp2": "Experiment 2"}  # the config's ANOVAs, and their groups
NGRAMS = {2: "bigram", 3: "trigram", 4: "quad"}
DRAWN = 0.1  # the least probability at which Figure 4 shows an ungrammatical transition

# The RT tests that the paper reports, as the config's ANOVAs and their terms.
LEARNING_TERMS = {"practice": "session", "grammaticality": "sequence", "interaction": "sequence:session"}
PLATEAUS = ("session2", "sessions23", "sessions34")
REPORTED = [
    *((analysis, term) for analysis in EXPERIMENTS for term in LEARNING_TERMS.values()),
    *(("combined", term) for term in ("group", "group:session", "group:sequence", "group:sequence:session")),
    *((analysis, "block") for analysis in PLATEAUS),
]
