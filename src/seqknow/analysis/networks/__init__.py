"""How much of the RTs a network's expectations explain."""
