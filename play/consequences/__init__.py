"""Damage, healing, rewards and stakes."""
