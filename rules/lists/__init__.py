"""The lists that a table plays with: spells, weapons, armour, gear, kindreds and monsters."""
