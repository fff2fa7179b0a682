"""Step 2: missiles, called shots, stunts and flight. Whoever stands as it begins gets to act."""

from rules.characters.health.injuries import staunched
from rules.fights.orders import Aim, Melee, Missile, Stunt
from rules.fights.report import FLEES
from rules.fights.round.called_shots import aim
from rules.fights.round.missiles import in_duelling_order, shoot
from rules.fights.round.scene import Combatant, Scene


def do_deeds(scene: Scene) -> None:
    for who in in_duelling_order(scene, [each for each in scene.standing() if not isinstance(each.order, Melee)]):
        match who.order:
            case Missile() as shot:
                shoot(scene, who, shot)
            case Aim() as called_shot:
                aim(scene, who, called_shot)
            case Stunt(kind="stunt") as stunt:
                _try_stunt(scene, who, stunt)
            case Stunt(kind="flee") as flight:
                _flee(scene, who, flight)


def _try_stunt(scene: Scene, who: Combatant, stunt: Stunt) -> None:
    result = scene.save(who, stunt.save, "stunt", by_player=stunt.by_player)
    outcome = "pulls off a stunt" if result.made else "fails a stunt"
    for_gm = result.made and stunt.patient is None
    scene.tell(who, outcome + (stunt.task and f": {stunt.task}"), str(result), for_gm=for_gm)
    if result.made and (patient := scene.target(stunt.patient)):
        patient.put(patient.sheet.but(injuries=staunched(patient.sheet.injuries)))


def _flee(scene: Scene, who: Combatant, flight: Stunt) -> None:
    """Who gets away leaves before hits; who fails adds nothing and takes a share."""
    if reason := flight.why_not(who.sheet):
        scene.tell(who, f"{reason}, and cannot flee")
    elif who.stands:
        result = scene.save(who, flight.save, "flight", by_player=flight.by_player)
        scene.tell(who, FLEES if result.made else "fails to get away", str(result))
        if result.made:
            who.flee()
