"""The two papers: their own analyses, their published values and the ledger."""
