"""A study: its config, and the stages that lead from its trials to its results."""
