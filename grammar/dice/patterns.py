"""Patterns that find dice among other words, in lower case. `parse_amount` says whether what they find is sound."""

from grammar.dice.words import MODIFIER
from grammar.text.patterns import NUMBER

DICE = r"\d*d\d+"
"""`3d6` or `d20`."""
DICE_AND_ADDS = rf"{DICE}(?: *[-+] *\d+)?"
"""`3d6` or `3d6 + 4`."""

_POOL = rf"(?:{NUMBER} ?|(?<=\)))?(?:d(?:\d+|%)|(?<![a-z])(?<=[\d )])(?:dice|die|d)(?![a-wyz]|x(?! *\d)))"
DICE_OR_NUMBER = rf"(?:{_POOL}(?:{MODIFIER}| [dt]aro\b)*|[dt]aro\b|{NUMBER})"
"""One term of a sum."""
_TERM = rf"(?:\( *){{0,20}}{DICE_OR_NUMBER}(?: *\)(?:d\d+)?)*"
AMOUNT = rf"{_TERM}(?: *(?:[-+*/×x]|times) *{_TERM})*(?![.,]?\d)"
"""A number, or any sum of dice and numbers: `7`, `4d6k3`, `(2d6+1)x10`."""
