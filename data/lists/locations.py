"""The standard location table, in the very form that a GM edits."""

from importlib.resources import files


def standard_file() -> str:
    return (files("data.lists") / "locations.csv").read_text(encoding="utf-8")
