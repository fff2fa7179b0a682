"""What hinders a character, and how it passes."""
