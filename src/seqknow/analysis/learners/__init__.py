"""The contest of learners: how much of single-trial RT each one predicts, beyond a baseline."""
