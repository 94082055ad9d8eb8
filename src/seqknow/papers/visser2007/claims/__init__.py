"""What one run of the study says about each of the paper's results, in the order of the paper's sections."""
