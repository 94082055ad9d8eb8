"""Analyses of the trial table."""
