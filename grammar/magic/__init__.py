"""Reading spells as they are cast."""
