"""Dice expressions: their syntax, their evaluation and their wording."""
