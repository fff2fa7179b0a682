"""Discord: a Cog for each command family, listed in `families`, and the one path by which they reply."""
