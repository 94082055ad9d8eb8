"""Classical statistics on arrays and data frames: (M)ANOVA, contrasts, intervals and correlations."""
