"""Saving rolls, and the AP that they earn."""
