"""Step 5. Spite is a floor under the damage that a side takes, never an extra."""

from collections.abc import Mapping

from rules.fights.foes import OTHER, SIDES, Side
from rules.fights.round.scene import Combatant, Scene, Tally
from rules.table.switches import Switches


def spite_dealt_by(side: Side, points: int, switches: Switches) -> int:
    if switches.spite == "off" or (switches.spite == "delvers_only" and side == "foes"):
        return 0
    return max(0, points - 1) if switches.spite == "minus_one" else points


def deal_spite(scene: Scene, allotted: Mapping[int, int]) -> None:
    """Points that are `allotted` go where they were put, and the rest at random."""
    for side in SIDES:
        for melee in scene.melees:
            against = scene.tallies[melee, OTHER[side]]
            if spite := spite_dealt_by(OTHER[side], against.spite, scene.switches):
                _deal(scene, spite, against, scene.members(melee, side), allotted)


def _deal(scene: Scene, spite: int, attackers: Tally, members: list[Combatant], allotted: Mapping[int, int]) -> None:
    shortfall = spite - sum([each.real_damage for each in members])
    if shortfall <= 0 or not (living := [each for each in members if each.stands]):
        return
    struck = _scatter(scene, shortfall, living, allotted, attackers.magic_spite)
    for victim, points in _past_magic_armour(scene, members, struck).items():
        victim.spite = points
        scene.wound(victim, points)
    _poison(scene, attackers, [each for each in struck if each.spite])


def _scatter(
    scene: Scene, points: int, living: list[Combatant], allotted: Mapping[int, int], magic: int
) -> list[Combatant]:
    """Who each point strikes: a random living member, by one die with as many sides. The first `magic` can hit any."""
    dice = scene.ledger.of(f"{living[0].side} {living[0].melee}".strip(), "spite")
    volunteers = _volunteers(living, allotted, points) if allotted else []
    struck: list[Combatant] = []
    taken = dict.fromkeys(living, 0)
    for point in range(points):
        if point == magic and scene.magic_matters:
            living = [each for each in living if not each.traits.only_magic]
        if not living:
            break
        if point < len(volunteers):
            victim = volunteers[point]
        else:
            victim = living[dice.roll(1, len(living))[0] - 1] if len(living) > 1 else living[0]
        struck.append(victim)
        taken[victim] += 1
        if point + 1 < points and taken[victim] == victim.sheet.life_left and victim in living:
            living.remove(victim)
    return struck


def _volunteers(living: list[Combatant], allotted: Mapping[int, int], points: int) -> list[Combatant]:
    return [each for each in living for _ in range(min(points, allotted.get(each.id, 0)))]


def _past_magic_armour(scene: Scene, members: list[Combatant], struck: list[Combatant]) -> dict[Combatant, int]:
    """Magic armour may allow a LK roll or halve it, but 1 point of a side's spite always remains."""
    left = {each: _against_one(scene, each, points) for each in members if (points := struck.count(each))}
    if left and not any(left.values()):
        left[struck[0]] = 1
    return left


def _against_one(scene: Scene, victim: Combatant, points: int) -> int:
    rule = scene.switches.magic_armour_spite
    if rule == "none" or not [piece for piece in victim.sheet.armour if piece.magic and piece.worn]:
        return points
    if rule == "half":
        scene.tell(victim, f"has magic armour, which halves {points} spite")
        return points // 2
    luck = scene.forced_save(victim, "lk", "magic armour")
    if luck is None:
        return points
    scene.tell(victim, f"{'turns' if luck.made else 'fails to turn'} {points} spite with magic armour", str(luck))
    return 0 if luck.made else points


def _poison(scene: Scene, attackers: Tally, struck: list[Combatant]) -> None:
    """Envenomed points are the first to be dealt."""
    for venom, points in attackers.venoms:
        victims, struck = struck[:points], struck[points:]
        for victim in victims:
            scene.poison(victim, venom, in_a_wound=False)
