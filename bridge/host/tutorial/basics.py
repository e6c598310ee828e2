"""The first tutorial: a turn by the rulebook."""

from bridge.battle import orders as o
from bridge.battle.rules import geometry
from bridge.battle.scenario import Scenario, ShipSetup
from bridge.battle.state import Battle
from bridge.content.library import BUNDLED, stock_crew

from .script import ENEMY_SHIP, PLAYERS_SHIP, Lesson, NextStep, Tutorial

TITLE = "Tutorial"
_STERN_BEAM = 2
_INSIGHT = o.Boost(insight=True)
_LOADED = {
    (PLAYERS_SHIP, "initiative"): (2,),
    (ENEMY_SHIP, "initiative"): (0,),
    (ENEMY_SHIP, "attack"): (6,),
    # The science officer falls.
    (PLAYERS_SHIP, "rocked"): (1, 1, 1, 1, 0, 1),
    (PLAYERS_SHIP, "repair"): (2,),
    (PLAYERS_SHIP, "attack"): (6, 4),
}


def _scenario() -> Scenario:
    """The tutorial's battle: the Resolute against a minor ship with a green crew."""
    cruiser = BUNDLED.load("ship", "cruiser")
    crew = BUNDLED.load("crew", "resolute")
    ships = (
        ShipSetup("Resolute", cruiser, crew, "blue", 1, "right", "human"),
        ShipSetup("Sparrow", cruiser, stock_crew("green"), "red", 7, "left", "cadet", minor=True),
    )
    return Scenario(TITLE, ships)


def _in_position(order: o.Order, battle: Battle) -> bool:
    """Whether Movement ends at beam range on the enemy's stern, with two Maneuvers to fire."""
    ship, target = battle.ships[PLAYERS_SHIP], battle.ships[ENEMY_SHIP]
    placed = geometry.distance(ship, target) in (3, 4) and "fore" in geometry.arcs_bearing(
        ship, target
    )
    astern = geometry.arc_hit(ship, target) == "aft"
    return isinstance(order, o.EndPhase) and placed and astern and ship.maneuvers >= 2


LESSONS = (
    Lesson(
        "Trading",
        1,
        "initiative",
        "captain",
        "Welcome aboard. In this tutorial the first dice are fixed, to show you everything.\n"
        "Moving and firing cost Maneuvers, and you get only 2 a turn. The captain can trade"
        " Initiative dice for more, one for one. But the ship with the higher Initiative moves"
        " last, and has the last word on position; the lower one shoots first. The panel shows the"
        " damage that each would bring; a bad turn is one in ten.",
        "Press {battle.right} until you trade 3 dice, then {game.commit}.",
        lambda order, _: isinstance(order, o.Trade) and order.dice == 3,
        (o.Trade(PLAYERS_SHIP, "captain", 3),),
    ),
    Lesson(
        "Range and facing",
        1,
        "movement",
        "helm",
        "You won the Initiative, and have 5 Maneuvers. Each band outside a weapon's ideal range"
        " costs 2 dice; the bar on the map shows where your beam is at its best.\n"
        "The helm may move or turn the enemy too. Point your bow at its stern, and keep 2"
        " Maneuvers to shoot with. Nothing is spent until you press {game.commit}.",
        "Press {battle.right} twice to close to range 4. Then {battle.down} to pick the enemy,"
        " {helm.turn} to turn it, and {game.commit}.",
        _in_position,
        (
            *[o.Move(PLAYERS_SHIP, "helm", PLAYERS_SHIP, 1)] * 2,
            o.Turn(PLAYERS_SHIP, "helm", ENEMY_SHIP),
        ),
    ),
    Lesson(
        "Rocked",
        1,
        "action",
        "science",
        "The lower Initiative acts first, and that hurt. A hit of 3 or more that gets past the"
        " shield Rocks the ship: everyone rolls to keep their feet.\n"
        "Your science officer fell, and would miss a whole turn. Every officer has 5 Courage, and"
        " one point gets them up at once.",
        "Press {battle.courage} to choose Stand up, then {game.commit}.",
        lambda order, _: isinstance(order, o.StandUp),
        (o.StandUp(PLAYERS_SHIP, "science"),),
    ),
    Lesson(
        "Repairs",
        1,
        "action",
        "engineering",
        "Two or more damage through the shield also knocks out the system that was aimed at: this"
        " time your engines. That Condition lasts until 2 successes clear it.\n"
        "The crew has three free actions a turn, one an officer: repairs, a Scan, a Hail."
        " {battle.next_station} moves between the stations, and each order shows its odds.",
        "Choose Repair engines, and press {game.commit}.",
        lambda order, _: isinstance(order, o.Repair) and order.what == "engines",
        (o.Repair(PLAYERS_SHIP, "engineering", "engines"),),
    ),
    Lesson(
        "Called shots",
        1,
        "action",
        "tactical",
        "Your turn to shoot: up to twice, for a Maneuver each. Each 8, 9 or 10 is a point of"
        " damage, and each 10 earns another die.\n"
        "Calling the shot is free. Without engines a ship can barely move; without a weapon it"
        " cannot answer. The Condition column is your chance of knocking the system out.",
        "Press {battle.right} until you aim at the engines, then {game.commit}.",
        lambda order, _: isinstance(order, o.Fire) and order.aim == "engines",
        (o.Fire(PLAYERS_SHIP, "tactical", ENEMY_SHIP, 0, "engines"),),
    ),
    Lesson(
        "Courage",
        1,
        "action",
        "tactical",
        "Courage also buys dice: 3 for a Flash of Insight, or 5 for one of the officer's Aspects,"
        " once a battle. Each officer can spend one point a turn.\n"
        "It is never spent unless you ask, and the panel shows what it would gain. A fight is about"
        " four turns long, so spend it on every roll that matters: a shot that can get through, a"
        " repair that you need now, the Initiative. Keep one point for standing up.",
        "Press {battle.courage} to add Courage, then {game.commit} to fire again.",
        lambda order, _: isinstance(order, o.Fire) and order.boost.costs_courage,
        (o.Fire(PLAYERS_SHIP, "tactical", ENEMY_SHIP, 0, "hull", boost=_INSIGHT),),
    ),
    Lesson(
        "Speeches",
        1,
        "action",
        "captain",
        "Once a turn an officer may make a Speech about their job. Each point, up to five, earns a"
        " die for next turn.\n"
        "Type your own, say it aloud to the table, or let the officer find the words.",
        "Press {battle.speech}, then {game.commit} for a Quick Speech.",
        lambda order, _: isinstance(order, o.Speak) and order.points != 0,
        (o.Speak(PLAYERS_SHIP, "captain"),),
    ),
    Lesson(
        "Ending the turn",
        1,
        "action",
        "captain",
        "That is a full turn: trade, move, act. In a real battle you would use your other two crew"
        " actions as well.",
        "Press {battle.end} to end your Action.",
        lambda order, _: isinstance(order, o.EndPhase),
        (o.EndPhase(PLAYERS_SHIP, "captain"),),
    ),
    Lesson(
        "Speech dice",
        2,
        "initiative",
        "captain",
        "The Speech has paid off. Its dice last this turn only: add them to any roll with"
        " {battle.more_dice}, or trade them for shield boxes. Your fore shield is down.",
        "Press {battle.recharge}, then {game.commit}, to recharge the shield.",
        lambda order, _: isinstance(order, o.Recharge),
        (o.Recharge(PLAYERS_SHIP, "captain", "fore", 1),),
    ),
    Lesson(
        "Courage on Initiative",
        2,
        "initiative",
        "captain",
        "Courage adds to the Initiative too, from the captain or the helm. That lets you trade for"
        " Maneuvers and still move last.\n"
        "Trade 5 dice, and watch your chance to move last rise as you add Courage.",
        "Trade 5 dice, add Courage with {battle.courage}, and press {game.commit}.",
        lambda order, _: isinstance(order, o.Trade) and order.boost.costs_courage,
        (o.Trade(PLAYERS_SHIP, "captain", 5, boost=_INSIGHT),),
    ),
)
ON_YOUR_OWN = (
    "The dice are random from here on, and the Sparrow fights back. Finish it.\n"
    "Remember {battle.courage} for Courage. If in doubt, {battle.hint} sets up the best order that"
    " the game can find, and {page.rules} opens the rule."
)
TUTORIAL = Tutorial(
    _scenario,
    LESSONS,
    ON_YOUR_OWN,
    _LOADED,
    o.Fire(ENEMY_SHIP, "tactical", PLAYERS_SHIP, _STERN_BEAM, "engines"),
    NextStep(
        "Quick duel",
        "Next, try the Quick duel: the same ship, against a crew that knows its job. The second"
        " tutorial can wait until you have won one.",
    ),
)
