"""Classical statistics on arrays and data frames: (M)ANOVA, mixed models, t tests, intervals and correlations."""
