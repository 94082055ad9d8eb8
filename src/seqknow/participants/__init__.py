"""Simulated participants: a learner, and a process that turns its expectations into responses."""
