"""Checks of the paper's printed numbers against each other."""
