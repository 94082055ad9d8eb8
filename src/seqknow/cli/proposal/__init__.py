"""How `seqknow init` works out a `data:` section: a name suggests, the data confirm, and all else is a question."""
