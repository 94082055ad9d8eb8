"""What the checks of each paper's printed numbers share."""
