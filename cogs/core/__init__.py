"""The path from an interaction to its reply. No command lives here."""
