"""Feats, falls and jumps."""
