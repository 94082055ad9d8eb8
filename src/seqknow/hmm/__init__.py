"""Hidden Markov models of generated sequences: fitting, decoding and the distance from a grammar."""
