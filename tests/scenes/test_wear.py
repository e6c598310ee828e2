"""A party and a scenario's ship carry damage by the same rules."""

from attrs import evolve

from bridge.battle.events import Repaired
from bridge.battle.scenario import Wear
from bridge.scenes.battles import BattleRules, party_of
from bridge.scenes.carry import survivor
from bridge.scenes.party import Complication
from tests.helpers.table import Table, blue


def damaged():
    return Table(blue(structure=7, fore=1, salvos={"weapon2": 1}, health={"helm": 2}))


def test_a_party_leaves_a_battle_with_the_survivors_wear():
    t, events = damaged(), [Repaired("blue", "engineering", "structure", 2)]
    party = BattleRules().conclude(t.battle, party_of(t.blue), events)
    assert (party.structure, party.salvos, party.members["helm"].health) == (5, (0, 1, 0), 2)
    assert party_of(Table().blue).with_wear(survivor(t.blue, events).wear) == party


def test_a_party_is_unchanged_by_its_own_wear_and_as_new_with_none():
    party = party_of(damaged().blue)
    assert party.with_wear(party.wear) == party
    assert party.with_wear(Wear()) == party_of(Table().blue)


def test_a_dock_ends_wounds_and_leaves_courage_and_the_dead_as_they_were():
    wounded, rattled = Complication("Wounded", 8, wound=True), Complication("Rattled", 6)
    party = party_of(damaged().blue).with_member("comms", dead=True, health=0)
    party = party.with_member("helm", courage=1, complications=(wounded, rattled))
    after = party.docked()
    assert (after.structure, after.salvos) == (12, (0, 2, 0))
    helm = evolve(party.members["helm"], health=7, complications=(rattled,))
    assert (after.members["helm"], after.members["comms"]) == (helm, party.members["comms"])
