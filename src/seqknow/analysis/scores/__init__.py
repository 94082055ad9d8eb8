"""Scores for each person, with their tests, reliability and correlations."""
