"""Reading and writing lists of spells, weapons, armour, gear, kindreds and monsters, as spreadsheets hold them."""
