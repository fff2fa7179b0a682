"""Reading foes."""
