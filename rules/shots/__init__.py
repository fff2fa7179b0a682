"""Called shots: where they land, and what they do there."""
