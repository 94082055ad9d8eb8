"""What a rule runs: read, call, write."""
