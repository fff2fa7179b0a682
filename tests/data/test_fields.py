"""Import and erasure go by the types of stored fields, so a plain `int` would hide an id from them."""

import play
from data.fields import fields_leading_to, found_in, rewritten
from play.engine.engine import modules_of
from rules.base.values import ChannelId, Record, RecordId, UserId, Value

TYPED_AS = {
    UserId: {"user", "users", "owner", "owners", "author", "player", "players", "gm", "gms"},
    RecordId: {"character", "characters"},
    ChannelId: {"channel", "thread"},
}


def test_a_stored_field_that_is_named_like_an_id_is_typed_as_one():
    modules_of(play)
    for kind in Record.KINDS.values():
        for hint, names in TYPED_AS.items():
            assert names & kind.model_fields.keys() <= set(fields_leading_to(kind, hint)), kind


class Seat(Value):
    sitter: UserId
    cushions: int = 7


class Hall(Record):
    head: Seat | None = None
    seats: tuple[Seat, ...] = ()
    tabs: dict[UserId, int] = {}
    toast: tuple[UserId, int] = (0, 0)
    host: UserId


def test_what_is_taken_out_leaves_its_collection_or_takes_its_holder_along():
    seats = (Seat(sitter=7), Seat(sitter=8))
    hall = Hall(head=seats[0], seats=seats, tabs={7: 8, 8: 7}, toast=(8, 7), host=9)
    assert sorted(found_in(hall, UserId)) == [7, 7, 7, 8, 8, 8, 9]

    def without(user):
        return rewritten(hall, {UserId: lambda each: None if each == user else each})

    assert without(7) == hall.but(head=None, seats=seats[1:], tabs={8: 7})
    assert without(8).toast == (0, 0)
    assert without(9) is None
    assert without(10) is hall
