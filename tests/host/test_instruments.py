"""What a snapshot shows before an order: instruments, stations and the first selection."""

import pytest
from attrs import evolve

from bridge.battle import orders as o
from bridge.content.library import load_scenario
from bridge.core.terms import STATIONS
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import TABLE, Player
from tests.helpers.games import game_of, go, roll, step
from tests.helpers.hosts import settle, submit
from tests.helpers.table import BEAM, REGULARS, blue, red, ship


def acting(*ships):
    return Host(go(game_of(*ships), "blue", "action"))


def instruments(host, player=TABLE):
    return host.snapshot(player).decision.instruments


def best_shot(host):
    offers = host.snapshot(TABLE).decision.offers
    return max(each.figures["damage"] for each in offers if each.kind == "fire" and each.figures)


def test_every_station_has_an_instrument_of_its_own_that_can_be_told_in_words():
    found = instruments(acting())
    told = {" ".join(each.sentences()) for own in found.values() for each in own.values()}
    assert tuple(found) == STATIONS
    assert len(told) == len(STATIONS)


def test_one_of_a_crew_gets_only_their_own_instruments():
    assert list(instruments(acting(), Player("crew", "blue", ("comms",)))) == ["comms"]


def test_the_scope_gives_the_enemy_the_odds_that_its_own_gunner_has():
    guns = instruments(acting())["science"]["red"].weapons
    theirs = best_shot(Host(go(game_of(red="human"), "red", "action")))
    assert f"{max(gun.damage or 0 for gun in guns):.1f}" == theirs
    assert (guns[2].damage, guns[2].why_no_shot) == (None, "faces away")


def test_the_schematics_show_what_is_out():
    found = instruments(acting(blue(conditions={"sensors": 0}), red(conditions={"engines": 0})))
    for schematic, out in (
        (found["engineering"][""], "sensors"),
        (found["tactical"]["red"], "engines"),
    ):
        assert [system.key for system in schematic.systems if system.out] == [out]


def test_the_other_captain_answers_a_hail_in_the_words_of_their_file():
    lines = {"greeting": ("Make it short.",), "unmoved": ("(Somebody laughs.)",)}
    host = acting(blue(), red(crew=evolve(REGULARS, lines=lines)))
    assert instruments(host)["comms"]["red"].words == '"Make it short."'
    host.game.answer(o.Hail("blue", "comms", "red", "rattle"))
    roll(host.game, *[0] * len(host.game.prompt.pools))
    assert instruments(host)["comms"]["red"].words == "(Somebody laughs.)"


@pytest.mark.parametrize("name", ["duel", "boarders", "shroud"])
def test_the_cursor_never_starts_on_courage_an_aspect_a_course_or_a_rash_trade(name):
    host, braver = Host(Game.new(load_scenario(name), 2)), 0
    while settle(host) or (now := host.snapshot(TABLE)).waiting != "over":
        first, likely = now.decision.preselected.order, now.decision.suggested.order
        if now.decision.kind != "defense":
            assert not host.offer(TABLE, first, {}).spends_courage
        assert not isinstance(first, o.Move | o.Turn | o.Spool)
        assert not isinstance(first, o.Trade) or first.dice <= 4
        braver += host.offer(TABLE, likely, {}).spends_courage
        submit(host, likely).checked()
    assert braver


def test_a_station_is_done_only_when_nothing_is_left_for_it():
    host = acting()
    assert host.snapshot(TABLE).decision.posts["tactical"].state == "ready"
    host.game.answer(o.Fire("blue", "tactical", "red", BEAM, "hull"))
    roll(host.game, 0)
    decision = host.snapshot(TABLE).decision
    assert any(e.kind == "speak" and e.station == "tactical" for e in decision.offers)
    assert decision.posts["tactical"].state != "done"


def test_an_announced_ship_is_expected_until_it_arrives_and_a_surprise_never_is():
    relief = ship("relief", "blue", 1, "right", arrives=2, announced=True)
    game = game_of(blue(), relief, red(), ship("lurker", "red", arrives=2))
    scene = Host(game).snapshot(TABLE).scene
    assert [(e.name, e.band, e.turn) for e in scene.expected] == [("relief", 1, 2)]
    assert "lurker" not in repr(Host(game).snapshot(TABLE))
    while game.state.turn < 2:
        step(game)
    assert Host(game).snapshot(TABLE).scene.expected == ()
