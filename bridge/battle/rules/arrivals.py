"""Bringing ships into a battle, and the clues that uncover them (11.4, 10.2)."""

import re
from collections.abc import Container, Iterator

from bridge.battle.events import ClueFound, MarkBegan, ShipEntered
from bridge.battle.orders import LuckyBreak
from bridge.battle.scenario import ShipSetup
from bridge.battle.state import Battle, ExpectedShip, Officer, Ship
from bridge.core import limits
from bridge.core.records import Event
from bridge.core.terms import weapon_system

from . import courage, crew, intruders
from .rule import OWN_DECISIONS, Rule


def unique_name(wanted: str, separator: str, taken: Container[str]) -> str:
    """Return a name or an id, with a number added if it is taken. `taken` must be case-folded."""
    found, number = wanted, 1
    while found.casefold() in taken:
        number += 1
        suffix = f"{separator}{number}"
        found = wanted[: limits.NAME - len(suffix)] + suffix
    return found


def add_ship(battle: Battle, setup: ShipSetup, retired: tuple[str, ...] = ()) -> Ship:
    """Add a ship to the battle, hidden until it enters."""
    slug = re.sub(r"\W+", "-", setup.name.casefold()).strip("-") or "ship"
    # Ships that start hidden take their ids from a range of their own, so they shift no other.
    prefix = "~" if setup.hidden or setup.arrives else ""
    spec, wear = setup.ship_class.under(battle.rules), setup.wear
    most = 0 if setup.minor else battle.rules.courage
    own, begun = spec.own_systems.items(), [mark.name for mark in setup.marks]
    ship = Ship(
        id=unique_name(prefix + slug, "-", (*battle.ships, *retired)),
        name=setup.name,
        side=setup.side,
        spec=spec,
        crew=setup.crew,
        band=setup.band,
        facing=setup.facing,
        boxes=spec.boxes | wear.boxes,
        salvos=[wear.salvos.get(weapon_system(i), w.salvos) for i, w in enumerate(spec.weapons)],
        officers={
            station: Officer(
                station,
                wear.health.get(station, sheet.health),
                min(most, wear.courage.get(station, most)),
            )
            for station, sheet in setup.crew.sheets.items()
        },
        conditions={system: 0 for system in wear.conditions if system in spec.systems},
        status="hidden",
        minor=setup.minor,
        morale=setup.morale,
        arrives=setup.arrives,
        boarders_due=setup.intruders,
        stance=setup.stance,
        warm_drive=setup.warm_drive,
        withdraws_at=setup.withdraws_at,
        marks=setup.marks,
        courage_repeats=battle.rules.courage_repeats,
        # A system that is on from the start must rest as if it had been used.
        used=tuple((key, setup.arrives or 1) for key, s in own if s.name in begun),
    )
    battle.ships[ship.id] = ship
    return ship


def enter(battle: Battle, ship: Ship, log: list[Event]) -> None:
    """Bring a hidden ship into the fight.

    It has no place in this turn's order, so it acts next turn.
    """
    # A removed ship's label stays taken, or the log would tell of two ships as one.
    ship.name = free_name(ship, [s for s in battle.ships.values() if s.status != "hidden"])
    ship.status, ship.arrives = "active", None
    # Ships are listed in the order they entered, whatever was hidden among them.
    battle.ships[ship.id] = battle.ships.pop(ship.id)
    log += entrance_events(ship)


def entrance_events(ship: Ship) -> list[Event]:
    """Return the events that tell of a ship's appearing, and of the marks that it has."""
    return [entered_event(ship), *(MarkBegan(ship.id, mark) for mark in ship.marks)]


def free_name(ship: Ship, among: list[Ship]) -> str:
    """Return the ship's name, numbered if one of these other ships has it too."""
    return unique_name(
        ship.name, " ", {other.name.casefold() for other in among if other is not ship}
    )


def entered_event(ship: Ship) -> ShipEntered:
    """Return the event that introduces a ship, with all the names that the log will need."""
    weapons = tuple([weapon.name for weapon in ship.spec.weapons])
    officers = {station: sheet.name for station, sheet in ship.crew.sheets.items()}
    systems = tuple([system.name for system in ship.spec.own_systems.values()])
    where = ship.side, ship.spec.name, ship.band, ship.facing
    return ShipEntered(ship.id, ship.name, *where, weapons, officers, systems)


def arrive(battle: Battle, turn: int, log: list[Event]) -> None:
    """Bring in the ships and intruders that are due for this turn."""
    for ship in list(battle.ships.values()):
        if ship.status == "hidden" and ship.arrives is not None and ship.arrives <= turn:
            enter(battle, ship, log)
        if ship.boarders_due and ship.active:
            for intruder in ship.boarders_due:
                if intruder.arrives <= turn:
                    intruders.board(ship, intruder, log)
            ship.boarders_due = tuple(i for i in ship.boarders_due if i.arrives > turn)


def expected(battle: Battle) -> tuple[ExpectedShip, ...]:
    """Return the announced ships that are still to come, the soonest first."""
    ships = (battle.ships[key] for key in battle.announced if key in battle.ships)
    found = [
        ExpectedShip(ship.name, ship.side, ship.spec.name, ship.band, ship.arrives)
        for ship in ships
        if ship.status == "hidden" and ship.arrives
    ]
    return battle.expected or tuple(sorted(found, key=lambda each: each.turn))


def why_no_lucky_break(battle: Battle, ship: Ship, order: LuckyBreak) -> str | None:
    if not battle.clues:
        return "there is nothing more to learn"
    return crew.why_down(ship, order.officer) or courage.why_no_courage(ship, order.officer)


def why_no_made_clue(battle: Battle, ship: Ship, officer: str, text: str) -> str | None:
    """Return why the GM cannot give this officer a Lucky Break with this clue, or None."""
    if not ship.active or battle.turn == 0:
        return f"{ship.name} is not in the fight"
    if officer not in ship.officers:
        return "there is no such officer"
    unable = crew.why_down(ship, officer) or courage.why_no_courage(ship, officer)
    return unable or limits.text_problem(text, "the clue", limits.PROSE, lines=True)


def find_clue(ship: Ship, officer: str, text: str, log: list[Event]) -> None:
    """Spend an officer's Courage on a Lucky Break, and log the clue."""
    courage.spend(ship, officer, "lucky_break", log)
    log.append(ClueFound(ship.id, officer, text))


def lucky_break(battle: Battle, ship: Ship, order: LuckyBreak, log: list[Event]) -> None:
    """Give the scenario's next clue, and reveal any hidden ship that it names."""
    clue, battle.clues = battle.clues[0], battle.clues[1:]
    find_clue(ship, order.officer, clue.text, log)
    found = battle.ships.get(clue.reveals)
    if found is not None and found.status == "hidden":
        enter(battle, found, log)


def _lucky_breaks(battle: Battle, ship: Ship, officer: str) -> Iterator[LuckyBreak]:
    """Yield the Lucky Break to offer this officer, while there are clues left."""
    if battle.clues and not ship.minor:
        yield LuckyBreak(ship.id, officer)


RULES = {LuckyBreak: Rule(OWN_DECISIONS, _lucky_breaks, why_no_lucky_break, lucky_break)}
