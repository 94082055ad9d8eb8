"""An experiment's design, and the stimuli that follow from it."""
