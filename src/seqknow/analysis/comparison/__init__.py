"""Markov chains against HMMs with free emissions."""
