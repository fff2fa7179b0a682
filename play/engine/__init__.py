"""The path that every action takes: its transaction, rights, consent, journal entry and undo."""
