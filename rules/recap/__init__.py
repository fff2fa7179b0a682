"""Catching up on a game, and notes to remember it by."""
