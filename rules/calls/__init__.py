"""Called rolls: their stakes, and what came of each attempt."""
