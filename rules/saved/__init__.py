"""Rolls, actions and random tables that are kept under a name."""
