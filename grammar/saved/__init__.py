"""Reading random tables."""
