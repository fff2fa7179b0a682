"""A fight, its rounds, its spoils and its forecast."""
