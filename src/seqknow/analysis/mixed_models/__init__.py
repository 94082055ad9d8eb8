"""Models of single trials: linear mixed models of RT, and the logistic GEE for errors."""
