"""Fights at a Tunnels & Trolls table. `round/` works a round out."""
