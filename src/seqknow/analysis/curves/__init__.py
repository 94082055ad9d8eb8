"""Learning curves, with within-subject or between-subject intervals."""
