"""What a character carries, wields and wears."""
