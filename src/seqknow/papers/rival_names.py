"""The names of the two participants that every paper has."""

OURS = "ours"
NON_LEARNER = "non_learner"
