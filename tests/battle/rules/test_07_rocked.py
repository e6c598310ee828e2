"""Section 7: Rocked."""

from bridge.battle.orders import Fire, Hail, Move, Repair, Scan, Speak, Spool, Trade
from bridge.core.terms import STATIONS
from tests.helpers.table import BEAM, Table, blue, crew, red


def test_7_1_every_officer_rolls_dexterity_plus_athletics_and_falls_without_a_success():
    t = Table(red(crew=crew(helm={"dexterity": 4, "athletics": 3}))).go("blue", "action").fire(5)
    assert t.pools == [4, 7, 4, 4, 4, 4]
    assert t.roll(0, 1, 3, 0, 1, 1).prone("red") == ["captain", "engineering"]
    assert t.prone("blue") == []


def test_7_1_only_standing_officers_roll():
    t = Table(red(health={"comms": 0})).go("blue", "action").fire(5).fall("captain", "helm")
    rolling = [pool.officer for pool in t.fire(3).prompt.pools]
    assert rolling == ["tactical", "engineering", "science"]


def test_7_1_a_crew_that_is_all_prone_rolls_nothing():
    t = Table().go("blue", "action").fire(5).fall(*STATIONS)
    assert t.fire(3).waiting == ("blue", "action")


def test_7_2_a_prone_officer_does_nothing():
    t = Table().go("blue", "action").fire(5).fall(*STATIONS).go("red", "action")
    t.refuses("prone", Fire, "tactical", "blue", BEAM, "hull")
    t.refuses("prone", Repair, "engineering", "fore")
    t.refuses("prone", Scan, "science", "blue")
    t.refuses("prone", Hail, "comms", "blue")
    t.refuses("prone", Speak, "captain")
    t.go("red", "movement").refuses("prone", Move, "helm", "red", 1)
    t.refuses("prone", Spool, "helm")


def test_7_2_falling_before_the_ships_action_costs_that_action_and_the_next_movement():
    t = Table().go("blue", "action").fire(5).fall("helm")
    assert not t.go("red", "action", turn=1).allows(Speak, "helm")
    assert not t.go("red", "movement", turn=2).allows(Move, "helm", "red", 1)
    assert t.go("red", "action", turn=2).allows(Speak, "helm")


def test_7_2_falling_after_the_ships_action_costs_the_whole_next_turn():
    t = Table().go("red", "action").fire(5).fall("helm")
    assert not t.go("blue", "movement", turn=2).allows(Move, "helm", "blue", 1)
    assert not t.go("blue", "action", turn=2).allows(Speak, "helm")
    assert t.go("red", "action", turn=2).prone("blue") == []
    assert t.go("blue", "movement", turn=3).allows(Move, "helm", "blue", 1)


def test_7_2_a_second_hit_does_not_keep_an_officer_down_longer():
    t = Table().go("red", "action").fire(5).fall("helm")
    t.end_turn().do(Trade, "captain", 0).do(Trade, "captain", 0).roll(1, 0)
    t.go("red", "action").fire(3, "warp").fall("helm").end_turn()
    assert t.prone("blue") == []


def test_7_2_prone_officers_count_toward_initiative_and_resist_a_hail():
    t = Table(blue(), red()).knock_down("red", *STATIONS)
    assert t.do(Trade, "captain", 0).pool(Trade, "captain", 0) == 6
    assert t.go("blue", "action").do(Hail, "comms", "red").pools == [6, 5]
