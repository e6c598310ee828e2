"""Generating a tour's battles from a stop's captain, mission and terrain."""

from functools import partial

from attrs import evolve

from bridge.battle.effects import Terrain
from bridge.battle.rules.arrivals import unique_name
from bridge.battle.scenario import Objective, Scenario, ShipSetup
from bridge.battle.specs import ShipClass
from bridge.core import limits
from bridge.scenes.party import Party

from . import twists
from .captains import Captain
from .moves import with_moves
from .officers import wound_marks
from .specs import ENEMY, PLAYERS, BattleStart
from .state import Mission, ReturningEnemy, Stop, TourUpdate
from .strength import MISSIONS_WITH_ESCORT, SUPPORT_STRENGTH, enemy_ship, enemy_strength

TURN_LIMIT, HOLD_OUT_TURNS = 10, 3
_ESCORT_NAMES = ("Terrier", "Gadfly", "Hanger-on", "Little Sister", "Afterthought", "Pilot Fish")
_FREIGHTER_NAMES = ("Good Intent", "Plain Dealing", "Market Day", "Honest Weight", "Second Helping")


def captains_class(update: TourUpdate, key: str) -> ShipClass:
    """Return the ship class of the captain with this id, as the seed picks it for the tour."""
    classes = update.captain(key).classes
    return classes[(update.state.seed + len(key)) % len(classes)]


def captains_ship(update: TourUpdate, key: str, strength: float) -> ShipSetup:
    """Return the setup of a named captain's ship at this strength, with their tactics and marks."""
    captain = update.captain(key)
    ship = enemy_ship(update, captain.ship, captains_class(update, key), strength)
    spec, own = ship.ship_class, evolve(ship.crew.sheets["captain"], name=captain.name)
    if captain.flagship:
        structure = max(1, min(limits.BOXES, spec.structure + update.state.flagship))
        spec = evolve(spec, structure=structure)
    return evolve(
        ship,
        ship_class=spec,
        crew=evolve(ship.crew.with_sheet(own), lines=captain.lines),
        stance=captain.stance,
        morale=captain.morale,
        marks=captain.marks,
        withdraws_at=spec.structure // 2 if captain.wary else 0,
    )


def returning_enemy_at(update: TourUpdate, leg: int, stop: Stop) -> ReturningEnemy | None:
    """Return the earlier enemy who would join a battle at this stop, or None.

    Nobody joins a battle that already has two enemy ships.
    """
    due = (each for each in update.state.grudges if each.due <= leg or stop.kind == "flagship")
    return None if stop.mission in MISSIONS_WITH_ESCORT else next(due, None)


def _terrain(update: TourUpdate, stop: Stop) -> tuple[Terrain, ...]:
    """Return the stop's terrain, if it has any, placed on bands between the two sides."""
    if not stop.terrain:
        return ()
    stream, piece = update.state.stream("terrain"), update.tour.stock.terrain[stop.terrain]
    # Between the ships, so that nobody begins in it.
    first = 3 + stream.die(2)
    last = first if piece.once or "pull" in piece.by_kind else stream.choice((first, 5))
    return (evolve(piece, first=first, last=last),)


def _objectives(mission: Mission, own: str, foe: str, ally: str) -> list[Objective]:
    """Return a mission's objectives, given the names of the ships that they are about."""
    ours = partial(Objective, PLAYERS)
    goals = {
        "convoy": [ours("defeat"), ours("protect", (ally,))],
        "hold": [ours("survive", (own,), HOLD_OUT_TURNS)],
        "chase": [ours("defeat", (foe,)), Objective(ENEMY, "escape", (foe,))],
        "take": [ours("disable", (foe,))],
    }
    return goals.get(mission, [])


def _supporting_ships(update: TourUpdate, stop: Stop) -> list[ShipSetup]:
    """Return the battle's other ships: an escort, a freighter, a returning enemy or a friend."""
    state, stock, found = update.state, update.tour.stock, []
    stream = state.stream("others")
    if stop.mission in MISSIONS_WITH_ESCORT or stop.kind == "flagship":
        escort = enemy_ship(
            update, stream.choice(_ESCORT_NAMES), stream.choice(stock.escorts), SUPPORT_STRENGTH
        )
        found.append(evolve(escort, band=8, stance="aggressive"))
    if stop.mission == "convoy":
        name = stream.choice(_FREIGHTER_NAMES)
        found.append(ShipSetup(name, stock.freighter, stock.crew, PLAYERS, 1, "right", minor=True))
    if returning_enemy := returning_enemy_at(update, state.leg, stop):
        old = captains_ship(update, returning_enemy.captain, SUPPORT_STRENGTH)
        found.append(evolve(old, band=8, arrives=2, announced=True, withdraws_at=0))
    if stop.kind == "flagship" and state.friend:
        friend = captains_ship(update, state.friend, SUPPORT_STRENGTH)
        where = evolve(friend, side=PLAYERS, band=1, facing="right", morale=None)
        found.append(evolve(where, arrives=3, announced=True, withdraws_at=0))
    return found


def players_ship(party: Party) -> ShipSetup:
    """Return the players' ship for a tour's battle, with a warm drive and wound marks."""
    ship = ShipSetup(party.name, party.ship_class, party.crew, PLAYERS, 1, "right", "human")
    return evolve(ship, marks=tuple(wound_marks(party)), warm_drive=True)


def _players_ship_at(update: TourUpdate, stop: Stop, captain: Captain) -> ShipSetup:
    """Return the players' ship placed for a battle at this stop, with the captain's boarders."""
    party = update.party
    return evolve(
        players_ship(party),
        band=1 + update.state.stream("band").die(2),
        intruders=captain.boarders,
        # Only an AI that plays this ship, or suggests orders for it, reads this.
        withdraws_at=0 if stop.kind == "flagship" else party.ship_class.structure * 2 // 5,
    )


def scenario_for(update: TourUpdate, key: str, footing: BattleStart) -> Scenario:
    """Generate the battle against this captain at the present stop. The players' ship is first."""
    strength = enemy_strength(update, update.state.leg, update.state.stop)
    return scenario_at_strength(update, key, strength, footing)


def scenario_at_strength(
    update: TourUpdate, key: str, strength: float, footing: BattleStart = "even"
) -> Scenario:
    """Generate the present stop's battle, with the captain's ship at any strength."""
    stop, marks = update.state.stop, update.tour.stock.marks
    own, foe = (
        _players_ship_at(update, stop, update.captain(key)),
        with_moves(captains_ship(update, key, strength), update.captain(key), strength),
    )
    foe = evolve(foe, band=5 + update.state.stream("foe").die(2))
    if stop.mission == "chase":
        foe = evolve(foe, facing="right", band=6)
    if stop.mission in ("take", "hold"):
        foe = evolve(foe, withdraws_at=0)
    if stop.mission == "hold":
        foe = evolve(foe, stance="aggressive")
    if footing == "surprise":
        foe = evolve(foe, marks=tuple(dict.fromkeys((*foe.marks, marks["surprised"]))))
    elif footing == "ambush":
        own = evolve(own, marks=(*own.marks, marks["shields_lowered"]))
    ships: list[ShipSetup] = []
    for ship in (own, foe, *_supporting_ships(update, stop)):
        name = unique_name(ship.name, " ", {each.name.casefold() for each in ships})
        ships.append(evolve(ship, name=name))
    ally = next((ship.name for ship in ships[2:] if ship.side == PLAYERS), "")
    goals = _objectives(stop.mission, own.name, ships[1].name, ally)
    if stop.kind == "flagship":
        goals = [Objective(PLAYERS, "defeat", (ships[1].name,))]
    if ally:
        # A friend cannot carry on for a crew whose tour is over.
        goals.append(Objective(PLAYERS, "protect", (own.name,)))
    battle = Scenario(
        stop.place,
        tuple(ships),
        rules=update.tour.rules,
        turn_limit=2 * TURN_LIMIT if stop.kind == "flagship" else TURN_LIMIT,
        objectives=tuple(goals),
        terrain=_terrain(update, stop),
    )
    twist = twists.twist_at(update, stop)
    return twists.with_twist(battle, twist) if twist else battle
