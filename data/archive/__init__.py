"""Data on its way out: exported, erased, or left so long that it goes by itself."""
