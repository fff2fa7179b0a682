"""Chances, charts and the record of the dice."""
