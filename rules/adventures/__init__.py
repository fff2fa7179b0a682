"""Adventures: a book of places, and one walk through it."""
