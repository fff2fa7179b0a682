"""Feats, falls and jumps: deeds whose level is worked out from what is attempted."""
