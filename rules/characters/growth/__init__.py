"""How a character is rolled up, and grows."""
