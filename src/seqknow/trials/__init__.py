"""The long trial table: its columns, expressions over it, and the reader of a lab's files."""
