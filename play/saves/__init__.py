"""Rolls that nobody called, their AP and their secrecy."""
