"""Every trial with its flags, for analyses elsewhere."""
