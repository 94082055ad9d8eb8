"""HMMs of the generated sequences, and their distance from the grammar."""
