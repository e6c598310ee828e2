"""Whole games with crews of one to eight, through the host."""

import random

import pytest
from attrs import evolve

from bridge.analysis.export import FORMATS
from bridge.content.library import load_scenario
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import ONLOOKER, TABLE
from bridge.host.together.room import Room
from bridge.screens.together.html.console import pages
from bridge.screens.together.html.console.session import PhoneSession
from tests.helpers.crews import any_crew, four
from tests.helpers.rooms import game_in, give, run_on, usual

SCENARIOS = ["duel", "boarders", "cutting-out", "false-light", "convoy", "mutiny"]


def game_with(seed, **control):
    scenario = load_scenario(SCENARIOS[seed % len(SCENARIOS)])
    ships = [
        evolve(ship, crew=any_crew(seed + at), wear=evolve(ship.wear, health={}))
        for at, ship in enumerate(scenario.ships)
    ]
    rules = evolve(scenario.rules, full_bridge=seed % 2 == 1)
    return Game.new(evolve(scenario, ships=tuple(ships), rules=rules, turn_limit=4), seed, control)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.sampled(5)
def test_the_table_plays_any_offer_to_the_end_and_is_debriefed(seed):
    chance, host = random.Random(seed), Host(game_with(seed))
    while (now := host.snapshot(TABLE, host.revision - 1)).waiting != "over":
        if not host.advance():
            allowed = [o for o in now.decision.offers if not o.why_not and o.kind != "surrender"]
            assert chance.random() < 0.9 or host.hint(TABLE).text
            host.submit(TABLE, now.revision, chance.choice(allowed).order).checked()
    own = next(ship for ship in host.game.state.ships.values() if ship.side == "blue")
    assert {credit.station for credit in now.epilogue.credits} >= own.officers.keys()
    assert "Hand 0" in FORMATS["md"](host.game) + FORMATS["party"](host.game)
    if seed < 4:
        *_, debrief = host.review(TABLE).debrief("blue")
        assert debrief.swings["ours"] <= 0


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.sampled(3)
def test_guests_take_any_of_its_places_and_officers_the_rest(seed):
    chance, room = random.Random(seed), Room(game_with(seed))
    deck = room.lobby(ONLOOKER).ships[0]
    for chair in chance.sample(deck.stations, (len(deck.stations) + 1) // 2):
        room.admit("", deck.ship, [chair.station])
    room.begin()
    sessions = [PhoneSession(room, guest.number) for guest in room.guests]
    while run_on(room) or not game_in(room).over:
        session = chance.choice([each for each in sessions if room.lobby(each.guest.player).yours])
        session.catch_up()
        assert "Your order" in pages.seated_page(session)
        now = room.snapshot(player := session.guest.player)
        assert {offer.station for offer in now.decision.offers} == {*player.stations}
        give(room, player, usual(now)).checked()


def test_a_station_leads_to_the_chair_of_the_officer_who_holds_it():
    duel = load_scenario("duel")
    ships = evolve(duel.ships[0], crew=four()), duel.ships[1]
    room = Room(Game.new(evolve(duel, ships=ships), 1))
    for station in ("tactical", "science"):
        room.admit("", "", [station])
    assert [guest.stations for guest in room.guests] == [("helm",), ("doctor",)]
