"""Checks of what the two papers leave unstated."""
