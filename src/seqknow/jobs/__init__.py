"""What a rule runs, and the digests and receipts that say when it must."""
