"""Keeping adventures, playing them solo, running them as a GM, and playtesting them."""
