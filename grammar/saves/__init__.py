"""Reading saving rolls and versus rolls."""
