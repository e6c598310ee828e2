"""The hand-written copies. The fields are walked, so that a new one cannot be forgotten."""

import attrs
import pytest

from bridge.battle.orders import Scan, Speak
from bridge.battle.scenario import Intruder
from bridge.battle.specs import Crew, ShipClass
from bridge.battle.state import Battle, Officer, Ship, TurnUsage
from tests.helpers.table import Table, blue

# Specs hold dicts, but nothing changes them in a battle and every copy shares them.
SPECS = (ShipClass, Crew)


def is_frozen(value):
    try:
        first = attrs.fields(type(value))[0].name
        setattr(value, first, getattr(value, first))
    except attrs.exceptions.FrozenInstanceError:
        return True
    return False


def mutable_parts(value):
    """Everything that can be changed in place, however deep it lies."""
    if isinstance(value, SPECS):
        return
    if attrs.has(type(value)):
        mutable = not is_frozen(value)
        inside = [getattr(value, field.name) for field in attrs.fields(type(value))]
    elif isinstance(value, dict | list | set | tuple):
        mutable = not isinstance(value, tuple)
        inside = value.values() if isinstance(value, dict) else value
    else:
        assert isinstance(value, str | int | None), f"is a {type(value)} mutable?"
        return
    if mutable:
        yield value
    for each in inside:
        yield from mutable_parts(each)


@pytest.fixture
def battle():
    """Mid-turn, with Rocked checks waiting."""
    t = Table(blue(conditions=("warp",), intruders=(Intruder("Thug", "red", 4, 1, 3),)))
    t.go("blue", "action").do(Scan, "science", "red", roll=1).do(Speak, "helm", "Hold the line")
    return t.knock_down("blue", "tactical").fire(6, by="captain").battle


def test_a_copy_is_equal_and_shares_nothing_mutable(battle):
    copy = battle.copy()
    assert copy == battle
    originals = {id(part) for part in mutable_parts(battle)}
    assert [part for part in mutable_parts(copy) if id(part) in originals] == []


def test_every_mutable_class_of_the_state_is_tested_below(battle):
    classes = {type(part) for part in mutable_parts(battle)} - {dict, list}
    assert classes == {Battle, Ship, Officer, TurnUsage}


@pytest.mark.parametrize("cls", [Battle, Ship, Officer, TurnUsage])
def test_a_copy_drops_and_swaps_no_field(battle, cls):
    original = next(part for part in mutable_parts(battle) if type(part) is cls)
    for field in attrs.fields(cls):
        value = getattr(original, field.name)
        if isinstance(value, dict):
            value[field.name] = next(iter(value.values()), 1)
        elif isinstance(value, list):
            value.append(field.name)
        elif isinstance(value, TurnUsage):
            value.orders = 99
        else:
            setattr(original, field.name, f"the value of {field.name}")
    assert original.copy() == original
