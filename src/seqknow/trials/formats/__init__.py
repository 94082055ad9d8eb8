"""One file, of any format, as a table of text cells."""
