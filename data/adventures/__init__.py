"""The adventures that are on every table's list: each `.md` file in this folder."""

from functools import cache
from importlib.resources import files

FOR_A_PARTY = {"five-to-six"}
"""The list does not offer these to play alone."""


@cache
def shipped() -> dict[str, str]:
    """Each one's text, under its file's name. A run under way holds that name, so it is fixed for good."""
    found = sorted((each for each in files(__name__).iterdir() if each.name.endswith(".md")), key=str)
    return {each.name.removesuffix(".md"): each.read_text(encoding="utf-8") for each in found}
