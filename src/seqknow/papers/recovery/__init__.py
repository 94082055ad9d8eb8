"""Whether the contest of learners finds the learner from which people were simulated."""
