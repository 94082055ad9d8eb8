"""Networks that learn to predict the next symbol: the SRN, the AARN, and Jordan and buffer networks."""
