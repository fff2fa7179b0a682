"""A table: one channel's game, and the rules that it has chosen."""
