"""The round's end. A round passes for conditions, and then specials, poison and foes' traits take hold.

In that order, what a blow brings lasts its full time: `stunned for 1 round` costs the next one.
"""

from rules.characters.health.ability import why_helpless, why_hindered
from rules.consequences.passing import Timekeeper
from rules.consequences.setting import Cause
from rules.consequences.tree import Condition, Upon, is_harmful
from rules.fights.foes import OTHER, Special, Traits
from rules.fights.round.scene import Combatant, Scene, Venom
from rules.fights.round.setting import RoundSetting

_LIKE_NAMED = {
    "stun": "stunned for 1 round",
    "paraly": "paralysed",
    "sleep": "asleep",
    "blind": "blind",
    "hold": "held",
    "web": "held",
    "petrif": "petrified",
    "silenc": "silenced",
    "poison": "poisoned",
    "venom": "poisoned",
    "curse": "cursed",
    "charm": "charmed",
    "fear": "frightened",
    "disease": "diseased",
}


def pass_a_round(scene: Scene) -> None:
    for who in scene.everyone:
        if who.sheet.all_effects:
            setting = RoundSetting(scene, who, "conditions")
            Timekeeper(setting.interpreter).pass_for(who.id, 1)
            setting.tell_all()


def take_hold(scene: Scene) -> None:
    for who, special, name, sixes in scene.specials:
        _set_off(scene, who, special, name, sixes)
    for victim, venom in sorted(scene.poisonings, key=lambda each: scene.everyone.index(each[0])):
        _poison(scene, victim, venom, in_a_wound=scene.poisonings[victim, venom])
    for who in scene.everyone:
        if who.stands and who.is_monster:
            _use_traits(scene, who, who.traits)


def _set_off(scene: Scene, who: Combatant, special: Special, name: str, sixes: int) -> None:
    working = f"{sixes} sixes for {special}"
    if special.does:
        scene.tell(who, "strikes a special blow", working, name=name)
        _inflict(scene, who, special.does, "special")
        return
    victim = max(_opponents(scene, who), key=lambda each: each.real_damage, default=None)
    proposal = next((does for stem, does in _LIKE_NAMED.items() if stem in special.effect.lower()), "")
    scene.leave_to_gm(who, f"sets off {special.effect}", working, victim=victim, proposal=proposal, name=name)


def _poison(scene: Scene, victim: Combatant, venom: Venom, *, in_a_wound: bool) -> None:
    if victim.sheet.condition(scene.switches) == "dead":
        return
    may_escape = scene.switches.poison_spite == "luck" and not in_a_wound
    luck = scene.forced_save(victim, "lk", "poison") if may_escape else None
    named = "" if venom.name == "poison" else f" ({venom.name})"
    if luck and luck.made:
        scene.tell(victim, f"escapes the poison{named}", str(luck))
    elif not venom.does:
        scene.leave_to_gm(victim, f"is poisoned{named}", str(luck or ""), victim=victim, proposal="poisoned")
    else:
        consequence = scene.reader.consequence(venom.does)
        if luck or not isinstance(consequence[0], Condition):
            scene.tell(victim, f"takes the poison{named}", str(luck or ""))
        setting = RoundSetting(scene, victim, "venom")
        setting.interpreter.apply(consequence, Cause(victim.id, name="poisoned"))
        setting.tell_all()


def _use_traits(scene: Scene, who: Combatant, traits: Traits) -> None:
    """A monster that is helpless or surprised still regenerates."""
    acts = traits.each_round or traits.flees_at
    if acts and not (why_helpless(who.sheet, scene.switches) or who.side == scene.surprised):
        for wording in traits.each_round:
            _inflict(scene, who, wording, "each round")
        if who.sheet.life and who.sheet.life.current <= traits.flees_at and not why_hindered(who.sheet, "cannot run"):
            who.flee()
            scene.tell(who, "flees")
    if traits.regenerates and who.stands and (healed := who.sheet.hurt(-traits.regenerates)) != who.sheet:
        who.put(healed)
        scene.tell(who, "regenerates", f"to {healed.life}")


def _inflict(scene: Scene, source: Combatant, wording: str, purpose: str) -> None:
    """Harm falls on a random opponent, the wounded first. Anything else is for the monster itself."""
    consequence, victim = scene.reader.consequence(wording), source
    setting = RoundSetting(scene, source, purpose)
    if is_harmful(consequence):
        opponents = _opponents(scene, source)
        if not opponents:
            return
        likely = [each for each in opponents if each.real_damage] or opponents
        says_whom = all(isinstance(node, Upon) and node.whom != "target" for node in consequence)
        victim = likely[0] if says_whom else setting.interpreter.one_of(likely)
    setting.interpreter.apply(consequence, Cause(victim.id, source.fighter.sheet))
    setting.tell_all()


def _opponents(scene: Scene, who: Combatant) -> list[Combatant]:
    return [each for each in scene.members(who.melee, OTHER[who.side]) if each.stands]
