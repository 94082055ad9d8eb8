"""The words, tables and figures of the report on one study."""
