"""The parts of a report on one study: stages that say what the data do not allow, and go on."""
