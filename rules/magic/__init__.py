"""Spells, and the casting of them."""
