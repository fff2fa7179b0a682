"""Reading feats, and what a GM can call."""
