"""Intervals for the distances, from resampling people."""
