"""Dice for tests."""

import random


class Loaded:
    """Dice that show the given faces in order, and fail the test if asked for one more."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def load(self, *faces):
        self.faces += faces

    def roll(self, count, sides):
        assert count <= len(self.faces), f"{count}d{sides} wanted, but only {self.faces} are loaded"
        drawn, self.faces = self.faces[:count], self.faces[count:]
        assert all(1 <= face <= sides for face in drawn), f"{drawn} are not faces of a d{sides}"
        return drawn


class Seeded:
    """Fair dice that repeat from run to run."""

    def __init__(self, seed=0):
        self.random = random.Random(seed)

    def roll(self, count, sides):
        return self.random.choices(range(1, sides + 1), k=count)
