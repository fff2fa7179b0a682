"""How a card becomes a message, and is read back from one."""
