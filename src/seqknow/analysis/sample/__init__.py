"""Who took part, and whether their stimuli obey the grammar."""
