"""Sheets, the party, the shop and levels."""
