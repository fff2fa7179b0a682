"""Step 6. Fighters tire, berserkers burn out, and the spent collapse."""

from rules.base.names import counted
from rules.characters.character import Character
from rules.characters.gear.load import weight_carried
from rules.characters.gear.wielding import shortfall
from rules.fights.round.scene import Combatant, Scene
from rules.table.switches import Switches

BERSERK_COST = 2
BERSERK_ENDS_AT = 5


def endurance(con: int, sheet: Character, switches: Switches) -> int:
    """The rounds that a fighter lasts: CON, or with `load` CON / (1 + weight carried / 100)."""
    if switches.fatigue == "load" and sheet.mr is None:
        return con * 100 // (100 + weight_carried(sheet))
    return con


def tire(scene: Scene) -> None:
    for who in scene.standing():
        if who.fighter.collapsed:
            _recover(scene, who)
        elif who.sheet.mr is None and "st" in who.sheet.attributes:
            _lose_strength(scene, who)
        elif _is_past_endurance(who, scene.switches):
            who.fighter = who.fighter.but(adds_lost=who.fighter.adds_lost + 1)
            scene.tell(who, "tires", f"adds −{who.fighter.adds_lost}")


def is_spent(sheet: Character) -> bool:
    """Too weak to be berserk."""
    return "st" in sheet.attributes and sheet.gauge("st").current <= BERSERK_ENDS_AT


def risen(sheet: Character) -> Character:
    """Whoever has collapsed gets up with ST 1."""
    st = sheet.gauge("st")
    return sheet.with_gauge("st", st.but(current=max(1, st.current)))


def _is_past_endurance(who: Combatant, switches: Switches) -> bool:
    return switches.fatigue != "off" and who.rounds > endurance(who.stamina, who.sheet, switches)


def _lose_strength(scene: Scene, who: Combatant) -> None:
    tiring = scene.switches.fatigue != "off"
    fatigue = int(_is_past_endurance(who, scene.switches))
    weight = shortfall(who.fighter.sheet, who.wielded, "st") if tiring else 0
    fury = BERSERK_COST if who.fighter.berserk else 0
    st = before = who.sheet.gauge("st")
    if loss := fatigue + weight + fury:
        st = before.changed(-loss)
        who.put(who.sheet.with_gauge("st", st))
        losses = {"fatigue": fatigue, "a heavy weapon": weight, "going berserk": fury}
        causes = " and ".join(cause for cause, points in losses.items() if points)
        scene.tell(who, f"loses ST to {causes}", f"ST {before.current} → {st.current}")
    if who.fighter.berserk and is_spent(who.sheet):
        who.fighter = who.fighter.but(berserk=False)
        scene.tell(who, "is spent, and berserk no longer")
    if tiring and st.current <= 0:
        _collapse(scene, who, rounds=max(1, -st.current))


def _collapse(scene: Scene, who: Combatant, rounds: int) -> None:
    who.fighter = who.fighter.but(collapsed=rounds)
    scene.tell(who, f"collapses for {counted(rounds, 'round')}")
    if scene.switches.heart_burst and (heart := scene.forced_save(who, "con", "heart")):
        scene.tell(who, "has a heart that holds" if heart.made else "dies of a burst heart", str(heart))
        if not heart.made:
            who.put(who.sheet.with_gauge("con", who.sheet.gauge("con").but(current=scene.switches.dead_at)))


def _recover(scene: Scene, who: Combatant) -> None:
    who.fighter = who.fighter.but(collapsed=who.fighter.collapsed - 1)
    if not who.fighter.collapsed:
        who.put(risen(who.sheet))
        scene.tell(who, "gets up again", f"ST {who.sheet.gauge('st').current}")
