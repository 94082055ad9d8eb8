"""Repeated-measures and mixed (M)ANOVAs."""
