"""Chances, and how the dice have fallen."""
