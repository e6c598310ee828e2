"""Generating a tour's battles from a stop's captain, mission and terrain."""

from functools import partial
from typing import NamedTuple

from attrs import evolve

from bridge.battle.effects import Terrain
from bridge.battle.rules.advancement import MOST_DOTS, with_dots
from bridge.battle.rules.arrivals import unused
from bridge.battle.specs import Crew, Objective, Scenario, ShipClass, ShipSetup, Wear
from bridge.core import limits
from bridge.core.terms import STATIONS, TourDifficulty
from bridge.scenes.party import Party

from .officers import wound_marks
from .specs import ENEMY, PLAYERS, Captain, Footing
from .voyage import Cruise, Grudge, Mission, Stop


class Level(NamedTuple):
    """The figures of one difficulty: how strong enemies are, and the starting prize money.

    An enemy's strength is one number, which sets its Structure, its officers' Skills and their
    Courage.
    """

    # An enemy's strength at the first stop, its rise with each leg, and the flagship's strength.
    first: float
    rise: float
    flagship: float
    prize: int


LEVELS: dict[TourDifficulty, Level] = {
    "easy": Level(0, 0.7, 9, 4),
    "normal": Level(1, 1.1, 28, 2),
    "hard": Level(2, 1.75, 33, 1),
}
TURN_LIMIT, HOLD_FOR = 10, 3
# The strength that a peril adds, and the strength at which a ship has its class's Structure.
_PERIL, _AS_BUILT = 2, 1
# The strength of any ship but the captain's own, and what that one loses when it has an escort.
_LESSER, _SHARED = -3, 4
_WITH_A_CONSORT = ("pack", "hold")
_ESCORTS = ("Terrier", "Gadfly", "Hanger-on", "Little Sister", "Afterthought", "Pilot Fish")
_CHARGES = ("Good Intent", "Plain Dealing", "Market Day", "Honest Weight", "Second Helping")


def pressure(cruise: Cruise, leg: int, stop: Stop) -> float:
    """Return the strength of the captain's ship at a stop, from the difficulty and the leg."""
    level = LEVELS[cruise.tour.difficulty]
    if stop.kind == "flagship":
        return level.flagship
    usual = level.first + level.rise * (leg - 1) + _PERIL * (stop.kind == "peril")
    return usual - _SHARED * (stop.mission in _WITH_A_CONSORT)


def class_of(cruise: Cruise, key: str) -> ShipClass:
    """Return the ship class of the captain with this id, which the seed picks for the whole
    tour.
    """
    classes = cruise.captain(key).classes
    return classes[(cruise.voyage.seed + len(key)) % len(classes)]


def _scaled(ship: ShipClass, force: float) -> ShipClass:
    """Return a class with its Structure raised or lowered to suit this strength."""
    structure = ship.structure + round(force) - _AS_BUILT
    return evolve(
        ship, structure=max(ship.structure // 2, min(limits.BOXES, structure), 1), threat=None
    )


def _crew(stock: Crew, force: float) -> Crew:
    """Return a stock crew with its station skills set to suit this strength."""
    dots = max(1, min(MOST_DOTS, 2 + int(force // 4)))
    sheets = {key: with_dots(each, each.skill, dots) for key, each in stock.sheets.items()}
    return evolve(stock, name="Her crew", sheets=sheets, description="")


def _ship(cruise: Cruise, name: str, ship_class: ShipClass, force: float) -> ShipSetup:
    """Return the setup of an enemy ship of this strength. At 0 or less it is a minor ship."""
    crew, courage = _crew(cruise.tour.stock.crew, force), dict.fromkeys(STATIONS, int(force // 3))
    wear = Wear(courage=courage if force > 0 else {})
    return ShipSetup(
        name, _scaled(ship_class, force), crew, ENEMY, 7, "left", minor=force <= 0, wear=wear
    )


def captains_ship(cruise: Cruise, key: str, force: float) -> ShipSetup:
    """Return the setup of a named captain's ship at this strength, with their tactics and marks."""
    captain = cruise.captain(key)
    ship = _ship(cruise, captain.ship, class_of(cruise, key), force)
    spec, own = ship.ship_class, evolve(ship.crew.sheets["captain"], name=captain.name)
    if captain.flagship:
        structure = max(1, min(limits.BOXES, spec.structure + cruise.voyage.flagship))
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


def returning(cruise: Cruise, leg: int, stop: Stop) -> Grudge | None:
    """Return the earlier enemy who would join a battle at this stop, or None.

    Nobody joins a battle that already has two enemy ships.
    """
    due = (each for each in cruise.voyage.grudges if each.due <= leg or stop.kind == "flagship")
    return None if stop.mission in _WITH_A_CONSORT else next(due, None)


def _terrain(cruise: Cruise, stop: Stop) -> tuple[Terrain, ...]:
    """Return the stop's terrain, if it has any, placed on bands between the two sides."""
    if not stop.terrain:
        return ()
    stream, piece = cruise.voyage.stream("terrain"), cruise.tour.stock.terrain[stop.terrain]
    # Between the ships, so that nobody begins in it.
    first = 3 + stream.die(2)
    last = first if piece.once or "pull" in piece.by_kind else stream.choice((first, 5))
    return (evolve(piece, first=first, last=last),)


def _objectives(mission: Mission, own: str, foe: str, charge: str) -> list[Objective]:
    """Return a mission's objectives, given the names of the ships that they are about."""
    ours = partial(Objective, PLAYERS)
    goals = {
        "convoy": [ours("defeat"), ours("protect", (charge,))],
        "hold": [ours("survive", (own,), HOLD_FOR)],
        "chase": [ours("defeat", (foe,)), Objective(ENEMY, "escape", (foe,))],
        "take": [ours("disable", (foe,))],
    }
    return goals.get(mission, [])


def _others(cruise: Cruise, stop: Stop) -> list[ShipSetup]:
    """Return the battle's other ships: an escort, a freighter, a returning enemy or a friend."""
    voyage, stock, found = cruise.voyage, cruise.tour.stock, []
    stream = voyage.stream("others")
    if stop.mission in _WITH_A_CONSORT or stop.kind == "flagship":
        escort = _ship(cruise, stream.choice(_ESCORTS), stream.choice(stock.escorts), _LESSER)
        found.append(evolve(escort, band=8, stance="aggressive"))
    if stop.mission == "convoy":
        name = stream.choice(_CHARGES)
        found.append(ShipSetup(name, stock.freighter, stock.crew, PLAYERS, 1, "right", minor=True))
    if grudge := returning(cruise, voyage.leg, stop):
        old = captains_ship(cruise, grudge.captain, _LESSER)
        found.append(evolve(old, band=8, arrives=2, announced=True, withdraws_at=0))
    if stop.kind == "flagship" and voyage.friend:
        friend = captains_ship(cruise, voyage.friend, _LESSER)
        where = evolve(friend, side=PLAYERS, band=1, facing="right", morale=None)
        found.append(evolve(where, arrives=3, announced=True, withdraws_at=0))
    return found


def crews_ship(party: Party) -> ShipSetup:
    """Return the players' ship as every battle of a tour has it, with a warm drive and wound
    marks.
    """
    ship = ShipSetup(party.name, party.ship_class, party.crew, PLAYERS, 1, "right", "human")
    return evolve(ship, marks=tuple(wound_marks(party)), warm_drive=True)


def _own_ship(cruise: Cruise, stop: Stop, captain: Captain) -> ShipSetup:
    """Return the players' ship placed for a battle at this stop, with the captain's boarders."""
    party = cruise.party
    return evolve(
        crews_ship(party),
        band=1 + cruise.voyage.stream("band").die(2),
        intruders=captain.boarders,
        # Only an AI that plays this ship, or suggests orders for it, reads this.
        withdraws_at=0 if stop.kind == "flagship" else party.ship_class.structure * 2 // 5,
    )


def scenario_for(cruise: Cruise, key: str, footing: Footing) -> Scenario:
    """Generate the battle against this captain at the present stop. The players' ship is first."""
    stop, marks = cruise.voyage.stop, cruise.tour.stock.marks
    force = pressure(cruise, cruise.voyage.leg, stop)
    own, foe = _own_ship(cruise, stop, cruise.captain(key)), captains_ship(cruise, key, force)
    foe = evolve(foe, band=5 + cruise.voyage.stream("foe").die(2))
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
    for ship in (own, foe, *_others(cruise, stop)):
        name = unused(ship.name, " ", {each.name.casefold() for each in ships})
        ships.append(evolve(ship, name=name))
    charge = next((ship.name for ship in ships[2:] if ship.side == PLAYERS), "")
    goals = _objectives(stop.mission, own.name, ships[1].name, charge)
    if stop.kind == "flagship":
        goals = [Objective(PLAYERS, "defeat", (ships[1].name,))]
    if charge:
        # A friend cannot carry on for a crew whose tour is over.
        goals.append(Objective(PLAYERS, "protect", (own.name,)))
    return Scenario(
        stop.place,
        tuple(ships),
        rules=cruise.tour.rules,
        turn_limit=2 * TURN_LIMIT if stop.kind == "flagship" else TURN_LIMIT,
        objectives=tuple(goals),
        terrain=_terrain(cruise, stop),
    )
