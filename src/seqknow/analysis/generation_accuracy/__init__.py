"""The accuracy of generation, against chance."""
