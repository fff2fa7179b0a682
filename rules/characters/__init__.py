"""Characters: their sheets, what they carry, and how they grow and mend."""
