"""A table as a whole: its GM, its rules and its log."""
