"""Visser, Raijmakers & Molenaar (2007)."""
