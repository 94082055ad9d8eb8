"""Models of single trials in which participants differ: linear mixed models, and the logistic GEE."""
