"""What happens to a character or a foe."""
