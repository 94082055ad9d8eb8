"""What one run of the study says about each of the paper's results. `ledger.yaml` puts each measure in words."""
