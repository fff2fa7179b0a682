"""Called shots, and the injuries that they leave."""
