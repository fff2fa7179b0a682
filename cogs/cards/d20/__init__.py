"""The cards of a d20-wounds table."""
