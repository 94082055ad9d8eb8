"""Learning curves, with within-subject intervals."""
