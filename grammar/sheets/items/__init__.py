"""Reads an item: its name, figures and note, and whether it is a weapon, armour or neither."""
