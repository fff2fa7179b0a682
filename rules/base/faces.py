"""Writing out faces: one by one while a reader could add them up, and as a tally after that."""

from collections.abc import Sequence

from rules.base.chance import Throws, total_of

MOST_SHOWN = 60
_MOST_TALLIED = 12
_MOST_THROWS = 20


def added(faces: Sequence[int]) -> str:
    """`3+6+1`, or for a long pool `500 dice = 1761: 83 of 1, 80 of 2, …`."""
    if len(faces) == 1:
        return str(faces[0])
    if len(faces) <= MOST_SHOWN:
        return "+".join(map(repr, faces)).replace("+-", "-") or "0"
    return f"{len(faces)} dice = {sum(faces)}: {_tally(faces)}"


def apart(faces: Sequence[int]) -> str:
    """Faces that are not added up: `3, 6, 1`."""
    return ", ".join(map(str, faces)) if len(faces) <= MOST_SHOWN else f"{len(faces)} dice: {_tally(faces)}"


def thrown(throws: Throws) -> str:
    """Successive throws, `(4+4) (2+3)`, with the end of a long run summed up."""
    shown = _MOST_THROWS if sum(map(len, throws)) <= 2 * MOST_SHOWN else 1
    text = " ".join(f"({added(throw)})" for throw in throws[:shown])
    if rest := throws[shown:]:
        text += f" ({sum(map(len, rest))} more dice = {total_of(rest)})"
    return text


def _tally(faces: Sequence[int]) -> str:
    seen = sorted(set(faces))
    if len(seen) > _MOST_TALLIED:
        return f"lowest {seen[0]}, highest {seen[-1]}"
    return ", ".join([f"{faces.count(face)} of {face}" for face in seen])
