"""Power: a study replicated over a grid of sample sizes, training lengths and effect sizes."""
