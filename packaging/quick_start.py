"""Takes out of PySide's start-up the work that the game has no use for. It relies on the pinned versions."""

import enum
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def skip_stub_generator() -> None:
    """PySide imports its writer of type stubs at every start."""
    name = "shibokensupport.signature.lib.pyi_generator"
    sys.modules[name] = stand_in = ModuleType(name)
    stand_in.__spec__ = ModuleSpec(name, None)


def hasten_enums() -> None:
    """A launch makes 3,000 members of Qt's enums, and Python checks each for much that only a class body can hold.

    The first of an enum is made Python's way, and the others in its image. A test compares the two ways.
    """
    if sys.version_info[:2] != (3, 11):
        return
    kind: Any = enum.EnumType
    create = kind._create_

    def create_quickly(base: Any, name: str, members: Any, **options: Any) -> Any:
        is_plain = base in (enum.Enum, enum.IntEnum) and type(members) is list and not options.get("type")
        if not is_plain or not all(type(pair[-1]) is int and pair[0][0].isupper() for pair in members):
            return create(base, name, members, **options)
        made = create(base, name, members[:1], **options)
        by_value, by_name, in_order = made._value2member_map_, made._member_map_, made._member_names_
        for key, value in members[1:]:
            if (member := by_value.get(value)) is None:
                member = by_value[value] = int.__new__(made, value) if base is enum.IntEnum else object.__new__(made)
                vars(member).update(_value_=value, _name_=key, __objclass__=made, _sort_order_=len(in_order))
                in_order.append(key)
            by_name[key] = member
            type.__setattr__(made, key, member)
        return made

    kind._create_ = create_quickly
