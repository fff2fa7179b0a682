"""Reading what happens to a character."""
