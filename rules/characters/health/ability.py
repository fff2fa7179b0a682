"""The one gate that says whether a character can do a thing, for every action and in both systems."""

from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.characters.health.injuries import IMPLIED_BY, Hindrance, hindered_by
from rules.table.switches import Switches

PASSIVE: tuple[Attribute, ...] = ("con", "lk", "pow")
"""What the helpless can still be made to roll on."""


def why_helpless(character: Character, switches: Switches) -> str:
    """Why a character can attempt nothing at all, to follow its name: `is paralysed`. Empty if it can."""
    condition = character.condition(switches)
    if condition != "dead" and (cause := why_hindered(character, "cannot act")):
        return cause
    if condition != "dead" and character.d20 and character.d20.why_out:
        return character.d20.why_out
    if condition != "up":
        return f"is {condition}"
    strength = character.attributes.get("st")
    return "has collapsed" if strength and strength.current <= 0 else ""


def why_hindered(character: Character, *hindrances: Hindrance) -> str:
    """The condition or injury that brings any of these hindrances, to follow a name: `is held`. Empty if none does."""
    if not character.is_affected:
        return ""
    for hindrance in hindrances:
        causes = {hindrance, *IMPLIED_BY.get(hindrance, ())}
        for effect in character.all_effects:
            if causes.intersection(effect.hindrances):
                return f"is {effect.name}"
        if injury := hindered_by(character.injuries, hindrance):
            state = f"is {hindrance}" if hindrance in ("blind", "unconscious") else hindrance
            if "unconscious" in injury.hindrances:
                state = "is unconscious"
            return f"{state} with {injury.a_name}"
    return ""


def why_unable(character: Character, switches: Switches, *barred_by: Hindrance) -> str:
    """Why a character cannot do something that these hindrances rule out. Empty if it can."""
    return why_helpless(character, switches) or why_hindered(character, *barred_by)


def require_able(character: Character, switches: Switches, *barred_by: Hindrance, to: str = "do that") -> Character:
    """`to` completes "… and cannot"."""
    if reason := why_unable(character, switches, *barred_by):
        raise Refusal(f"{character.name} {reason}, and cannot {to}.")
    return character
