"""The checks of a study's data against its config and against each other, person by person and block by block."""
