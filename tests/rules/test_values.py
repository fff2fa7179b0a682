import pickle
from functools import cached_property

from rules.base.values import Value, unvalidated
from rules.characters.gear.items import Weapon


async def test_a_value_holds_nothing_but_its_fields(server):
    """A cached property would be taken for a field by whatever walks a record, and go stale in a changed copy."""

    def kinds(base):
        return [each for kind in base.__subclasses__() for each in (kind, *kinds(kind))]

    held = ((kind, name, each) for kind in kinds(Value) for name, each in vars(kind).items())
    assert [f"{kind.__name__}.{name}" for kind, name, each in held if isinstance(each, cached_property)] == []


def test_an_unvalidated_value_is_the_same_as_a_validated_one():
    quick, checked = unvalidated(Weapon)(dice=2, name="dirk"), Weapon(name="dirk", dice=2)
    assert (quick, hash(quick), quick.model_dump_json()) == (checked, hash(checked), checked.model_dump_json())


def test_a_changed_copy_is_in_every_way_what_pydantic_would_have_made():
    dirk = Weapon(name="dirk", dice=2)
    for changes in ({}, {"dice": 3}, {"adds": 1, "name": "knife"}):
        ours, theirs = dirk.but(**changes), dirk.model_copy(update=changes)
        assert ours.__getstate__() == theirs.__getstate__()
        assert pickle.loads(pickle.dumps(ours)) == theirs
    assert (dirk, dirk.model_fields_set) == (Weapon(name="dirk", dice=2), {"name", "dice"})
