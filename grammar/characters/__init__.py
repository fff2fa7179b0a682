"""Reading gear, rests and advancement."""
