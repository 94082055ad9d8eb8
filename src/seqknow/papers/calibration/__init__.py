"""Finding the participants' parameters from the published values that are marked `calibrated`."""
