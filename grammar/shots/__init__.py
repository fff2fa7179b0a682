"""Reading a table of locations."""
