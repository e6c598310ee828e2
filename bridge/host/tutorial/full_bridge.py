"""The second tutorial: terrain, and a choice at the helm and at each support station."""

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.scenario import Scenario, ShipSetup, Wear
from bridge.battle.specs import HouseRules
from bridge.content.effects import bundled_terrain
from bridge.content.library import BUNDLED, stock_crew

from .script import ENEMY_SHIP, PLAYERS_SHIP, Lesson, NextStep, Tutorial

TITLE = "The Full Bridge"
_MINED, _TORPEDOES = 6, 1
_LOADED = {
    (PLAYERS_SHIP, "initiative"): (0,),
    (ENEMY_SHIP, "initiative"): (2,),
    (PLAYERS_SHIP, "scan"): (2,),
    (PLAYERS_SHIP, "power"): (3,),
    (PLAYERS_SHIP, "hail"): (3,),
    (PLAYERS_SHIP, "helm"): (2,),
    (ENEMY_SHIP, "resist"): (1,),
    (PLAYERS_SHIP, "attack"): (4,),
    (ENEMY_SHIP, "rocked"): (1,),
    (ENEMY_SHIP, "attack"): (1, 1),
    (PLAYERS_SHIP, "rocked"): (1,),
}


def _scenario() -> Scenario:
    """The tutorial's battle: a damaged Resolute, with mines beside the enemy."""
    cruiser, crew = BUNDLED.load("ship", "cruiser"), BUNDLED.load("crew", "resolute")
    ships = (
        ShipSetup("Resolute", cruiser, crew, "blue", 3, "right", "human", wear=Wear({"fore": 1})),
        ShipSetup("Sparrow", cruiser, stock_crew("green"), "red", 7, "left", "cadet"),
    )
    mines = evolve(bundled_terrain()["mines"], first=_MINED, last=_MINED)
    return Scenario(TITLE, ships, rules=HouseRules(full_bridge=True), terrain=(mines,))


LESSONS = (
    Lesson(
        "The full bridge",
        1,
        "initiative",
        "captain",
        "This tutorial is for players who know the basic turn. Under the full bridge house rule,"
        " engineering, science and comms each have several orders, and time for only one.\n"
        "The first dice are fixed. You will lose the Initiative, and see what that is good for.",
        "Trade 2 dice or more, and press {game.commit}.",
        lambda order, _: isinstance(order, o.Trade) and order.dice >= 2,
        (o.Trade(PLAYERS_SHIP, "captain", 2),),
    ),
    Lesson(
        "Terrain",
        1,
        "movement",
        "helm",
        "There are mines in band 6, and they go off under the first ship that enters. A ship that"
        " moves later can undo your range and facing, but it cannot undo that.\n"
        "{page.inspect} says what any terrain does.",
        "Press {battle.down} to pick the Sparrow, {battle.left} to drag it into the mines, and"
        " {game.commit}.",
        lambda order, battle: (
            isinstance(order, o.EndPhase)
            and [(s.band, s.facing) for s in battle.ships.values()]
            == [(3, "right"), (_MINED, "left")]
            and battle.ships[PLAYERS_SHIP].maneuvers > 0
        ),
        (o.Move(PLAYERS_SHIP, "helm", ENEMY_SHIP, -1),),
    ),
    Lesson(
        "Science",
        1,
        "action",
        "science",
        "Your fore shield is nearly gone, and the Sparrow has yet to fire. Science can Scan, for up"
        " to 5 dice on your shot; Predict, to see their next trade and gain Initiative dice; or"
        " Jam, so that their next Action knocks nothing out.\n"
        "Jam is best just when you are about to be hurt.",
        "Choose Jam, and press {game.commit}.",
        lambda order, _: isinstance(order, o.Jam),
        (o.Jam(PLAYERS_SHIP, "science", ENEMY_SHIP),),
    ),
    Lesson(
        "Engineering",
        1,
        "action",
        "engineering",
        "The engineer can repair, or send power to the weapons, the engines or one shield. Power to"
        " a shield takes up to 3 off the next hit there, which beats repairing 2 boxes.\n"
        "{battle.right} makes it an Overload: twice the result, but with under 3 successes that"
        " system is knocked out.",
        "Choose Power to fore shield, and press {game.commit}.",
        lambda order, _: isinstance(order, o.Power) and order.to == "fore" and not order.overload,
        (o.Power(PLAYERS_SHIP, "engineering", "fore"),),
    ),
    Lesson(
        "Comms",
        1,
        "action",
        "comms",
        "Comms can rattle them, for up to 8 dice off a shot; cut in on their Speech; or Taunt them,"
        " so that any weapon but the one you name loses 6 dice.\n"
        "At range 3 their beam is at its best, and their torpedoes are not.",
        "Choose Taunt, press {battle.right} to name the Torpedo tubes, then {game.commit}.",
        lambda order, _: isinstance(order, o.Hail) and order.weapon == _TORPEDOES,
        (o.Hail(PLAYERS_SHIP, "comms", ENEMY_SHIP, "taunt", _TORPEDOES),),
    ),
    Lesson(
        "The helm",
        1,
        "action",
        "helm",
        "That is all three crew actions, but the helm has an order of its own. Evade takes dice off"
        " every attack until your next Action. Line up adds dice to your next shot.\n"
        "Each spare Maneuver, up to 2, makes either a die stronger. You are well guarded already.",
        "Choose Line up, and press {game.commit}. Keep a Maneuver for the shot.",
        lambda order, battle: (
            isinstance(order, o.LineUp) and order.maneuvers < battle.ships[PLAYERS_SHIP].maneuvers
        ),
        (o.LineUp(PLAYERS_SHIP, "helm", ENEMY_SHIP),),
    ),
    Lesson(
        "Your shot",
        1,
        "action",
        "tactical",
        "The mines took their fore shield, so all that you hit them with goes through.",
        "Fire the Beam bank with {game.commit}. Leave their Torpedo tubes alone.",
        lambda order, _: isinstance(order, o.Fire) and order.aim != "weapon2",
        (o.Fire(PLAYERS_SHIP, "tactical", ENEMY_SHIP, 0, "hull"),),
    ),
    Lesson(
        "Their shots",
        1,
        "action",
        "captain",
        "Now watch: they do not defy the Taunt, the power blunts the first hit, and the Jam saves"
        " your engines from the second.",
        "Press {battle.end} to end your Action.",
        lambda order, _: isinstance(order, o.EndPhase),
        (o.EndPhase(PLAYERS_SHIP, "captain"),),
    ),
)
ON_YOUR_OWN = (
    "The dice are random from here on. Each turn, ask what the next shots will do: guard against"
    " them if they are yet to come, and build for next turn if they are past.\n"
    "Other classes have a system of their own, such as a cloak, on one station's panel."
)
TUTORIAL = Tutorial(
    _scenario,
    LESSONS,
    ON_YOUR_OWN,
    _LOADED,
    o.Fire(ENEMY_SHIP, "tactical", PLAYERS_SHIP, _TORPEDOES, "engines"),
    NextStep(
        "New battle",
        "Next, pick a fight under New battle. The Shroud has all this, in a nebula.",
    ),
)
