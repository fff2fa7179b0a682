"""Adventures: their prose, solo play, the GM's screen, the list and the playtest."""
