from functools import cached_property

from rules.base.values import Value


async def test_a_value_holds_nothing_but_its_fields(server):
    """A cached property would be taken for a field by whatever walks a record, and go stale in a changed copy."""

    def kinds(base):
        return [each for kind in base.__subclasses__() for each in (kind, *kinds(kind))]

    held = ((kind, name, each) for kind in kinds(Value) for name, each in vars(kind).items())
    assert [f"{kind.__name__}.{name}" for kind, name, each in held if isinstance(each, cached_property)] == []
