"""Turns a line into facts: its labels first, then its labelled numbers, then the phrases that are left."""
