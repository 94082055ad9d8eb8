"""Cleeremans & Destrebecqz (1997)."""
