"""A full-bridge duel whose crew has a routine: Scan, Power and Hail."""

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules.turn import end_phase
from bridge.content.library import load_scenario
from bridge.game.game import Game
from tests.helpers.games import go

SHIP = "resolute"
ROUTINE = [
    o.Scan(SHIP, "science", "harrow"),
    o.Power(SHIP, "engineering", "weapons"),
    o.Hail(SHIP, "comms", "harrow"),
]


def full_bridge_duel(seed=3):
    scenario = load_scenario("duel")
    return Game.new(evolve(scenario, rules=evolve(scenario.rules, full_bridge=True)), seed)


def in_the_second_action(boost=o.NO_BOOST):
    """The crew kept its routine in the first turn, and nobody has fired."""
    game = go(full_bridge_duel(), SHIP, "action")
    for order in ROUTINE:
        game.answer(evolve(order, boost=boost))
        go(game, SHIP, "action")
    game.answer(end_phase(game.state.ships[SHIP], "action"))
    return go(game, SHIP, "action")


def at_close_range():
    """The first Action, at a range at which the torpedoes have only a chance die."""
    game = go(full_bridge_duel(), SHIP, "action")
    game.state.ships["harrow"].band = game.state.ships[SHIP].band + 1
    return game
