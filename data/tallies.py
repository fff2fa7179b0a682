"""The running counts of faces and saving rolls. The database keeps them in step with the journal."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from data.journal import Journal
from rules.odds.fairness import FaceTally, Luck, SaveTally

_FACES = "SELECT roller, sides, face, count FROM face_tallies WHERE table_id = ?"
_SAVES = "SELECT roller, rolls, made, expected, variance FROM save_tallies WHERE table_id = ?"


def luck_at(journal: Journal, table: int, owners: Mapping[int, int]) -> list[Luck]:
    """Each user's at a table. `owners` gives the user whom a character's dice count for."""
    counts: defaultdict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    for roller, sides, face, count in journal.connection.execute(_FACES, (table,)):
        counts[_user_of(roller, owners), sides][face] += count
    found: dict[int, Luck] = {}
    for (user, sides), faces in sorted(counts.items()):
        tally = FaceTally(tuple(faces[face] for face in range(1, sides + 1)))
        found.setdefault(user, Luck(user)).dice += [tally] if tally.rolls else []
    for roller, *figures in journal.connection.execute(_SAVES, (table,)):
        user, saves = _user_of(roller, owners), SaveTally(*figures)
        luck = found.setdefault(user, Luck(user))
        luck.saves = luck.saves + saves if luck.saves else saves
    return [luck for luck in found.values() if luck.user]


def _user_of(roller: int, owners: Mapping[int, int]) -> int:
    return roller if roller > 0 else owners.get(-roller, 0)
