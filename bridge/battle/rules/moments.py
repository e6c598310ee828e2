"""The moments that a trigger can wait for, and which events are such moments (18.1)."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.battle import trigger_events as t
from bridge.battle.state import Battle, Ship
from bridge.core.dice import Rolled
from bridge.core.records import Event
from bridge.core.terms import ARCS, Fate, weapon_system


class MomentKind(NamedTuple):
    """One kind of moment: its words, and the keys that can narrow it besides the usual ones."""

    # A clause about `{ship}`. `{other}` and the like are filled in too, or are given stand-ins.
    words: str
    narrowed_by: tuple[str, ...] = ()
    # The key under which a file says how it must have gone, and the ways that it can go.
    how_key: str = ""
    hows: tuple[str, ...] = ()


_SHOT = ("other", "weapon", "system")
_FATES = tuple(fate for fate in get_args(Fate) if fate != "active")
_HAIL = ("other",), "result", ("won", "lost")
MOMENTS = {
    "turn": MomentKind("{turn} begins", ("other",)),
    "turn_end": MomentKind("{turn} ends", ("other",)),
    "enters": MomentKind("{ship} enters {band}", ("other",)),
    "fires": MomentKind("{ship} fires {weapon} at {other}", _SHOT),
    "fired_on": MomentKind("{other} fires {weapon} at {ship}", _SHOT),
    "hits": MomentKind("{ship} hits {other} with {weapon}", _SHOT),
    "hit": MomentKind("{ship} is hit", _SHOT),
    "rocked": MomentKind("{ship} is Rocked"),
    "scans": MomentKind("{ship} Scans {other}", ("other",)),
    "scanned": MomentKind("{other} Scans {ship}", ("other",)),
    "hails": MomentKind("{ship} Hails {other}", *_HAIL),
    "hailed": MomentKind("{other} Hails {ship}", *_HAIL),
    "pushes": MomentKind("{ship} moves or turns {other}", ("other",)),
    "pushed": MomentKind("{other} moves or turns {ship}", ("other",)),
    "evades": MomentKind("{ship} Evades", ("maneuvers",)),
    "lines_up": MomentKind("{ship} Lines up on {other}", ("other", "maneuvers")),
    "boarded": MomentKind("{ship} is boarded"),
    "repairs": MomentKind("{ship} makes a repair"),
    "speaks": MomentKind("{ship} makes a Speech"),
    "uses": MomentKind("{ship} uses {system}", ("other", "system")),
    "condition": MomentKind("{ship} has {system} knocked out", ("system",)),
    "out": MomentKind("{ship} is out of the fight", (), "fate", _FATES),
    "structure": MomentKind("{ship} has {level} Structure", ("level",)),
    "morale": MomentKind("{ship} has {level} Morale", ("level",)),
    "shield": MomentKind("{ship} has a shield with {level} boxes", ("level",), "arc", ARCS),
    "task_advances": MomentKind("{task} advances", ("task",)),
    "task_done": MomentKind("{task} is done", ("task",)),
    "task_failed": MomentKind("{task} fails", ("task",)),
    "gm": MomentKind("the GM fires it"),
}
# These come with the clock, for every ship at once.
TIMED = ("turn", "turn_end")
# These are a figure's being low, and not an event.
LEVELS = ("structure", "morale", "shield")
# How an order goes: it is given at all, it gets a success, none, or all the successes that count.
Outcome = Literal["given", "success", "failure", "best"]


class Moment(NamedTuple):
    """Something that has happened to `ship`, or that it did. `other` is the other ship in it."""

    when: str
    ship: str = ""
    other: str = ""
    # The weapon's id, and the id of the ship that has it.
    weapon: str = ""
    armed_ship: str = ""
    # The system's id, and the id of the ship that has it.
    system: str = ""
    system_ship: str = ""
    task: str = ""
    side: str = ""
    how: str = ""
    # The band that the ship entered, where that may no longer be its own.
    band: int = 0
    # The Maneuvers that the helm spent on its order.
    maneuvers: int = 0


def both_ways(active: str, passive: str, moment: Moment) -> tuple[Moment, Moment]:
    """Return a moment for the ship that did something, and for the ship that it was done to."""
    turned = moment._replace(when=passive, ship=moment.other, other=moment.ship)
    return moment._replace(when=active), turned


def _shot(by: str, weapon: int, target: str, aim: str) -> Moment:
    return Moment("", by, target, weapon_system(weapon), by, aim, target)


def _between_ships(event: Event, weapon: int | None) -> Sequence[Moment]:
    """Return the moments of an event that may concern two ships. `weapon` has just been rolled."""
    match event:
        case e.Fired() | e.FiredBlind():
            aim = event.aim if isinstance(event, e.Fired) else "hull"
            fires, fired_on = both_ways(
                "fires", "fired_on", _shot(event.ship, event.weapon, event.target, aim)
            )
            return (fires, fired_on) if isinstance(event, e.Fired) else (fires,)
        case e.Hit() if event.by and weapon is not None:
            return both_ways("hits", "hit", _shot(event.by, weapon, event.ship, event.system))
        case e.Hit():
            return [Moment("hit", event.ship, system=event.system, system_ship=event.ship)]
        case e.Scanned() if event.dice:
            return both_ways("scans", "scanned", Moment("", event.ship, event.target))
        case e.Hailed():
            how = "won" if event.effect else "lost"
            return both_ways("hails", "hailed", Moment("", event.ship, event.target, how=how))
        case e.Moved() | e.Turned() if event.by not in ("", event.ship):
            return both_ways("pushes", "pushed", Moment("", event.by, event.ship))
        case e.LinedUp() if event.dice:
            return [Moment("lines_up", event.ship, event.target, maneuvers=event.maneuvers)]
        case e.SystemUsed() if event.worked:
            other = "" if event.target == event.ship else event.target
            return [Moment("uses", event.ship, other, system=event.system, system_ship=event.ship)]
    return ()


def _of_one_ship(event: Event) -> Moment | None:
    """Return the moment of an event that concerns one ship or none, if it is one."""
    match event:
        case e.TurnBegan():
            return Moment("turn")
        case e.Moved():
            return Moment("enters", event.ship, band=event.band)
        case e.Rocked():
            return Moment("rocked", event.ship)
        case e.Evaded() if event.dice:
            return Moment("evades", event.ship, maneuvers=event.maneuvers)
        case e.Boarded():
            return Moment("boarded", event.ship)
        case e.Repaired() if event.boxes:
            return Moment("repairs", event.ship)
        case e.ConditionCleared() | e.Mended(needed=0):
            return Moment("repairs", event.ship)
        case e.Spoke():
            return Moment("speaks", event.ship)
        case e.ConditionBegan() if not event.again:
            return Moment("condition", event.ship, system=event.system, system_ship=event.ship)
        case e.ShipOut():
            return Moment("out", event.ship, how=event.status)
        case t.TaskAdvanced() if event.change > 0:
            return Moment("task_advances", event.ship, task=event.task, side=event.side)
        case t.TaskEnded() if not event.removed:
            when = "task_done" if event.side else "task_failed"
            return Moment(when, event.ship, task=event.task, side=event.side)
    return None


def moments_in(battle: Battle, events: Sequence[Event]) -> Iterator[Moment]:
    """Yield the moments among the events of one answer, or of one firing, in their order."""
    weapon = None
    for event in events:
        if isinstance(event, Rolled) and event.pool.kind == "attack":
            weapon = battle.ships[event.pool.owner].tally.weapons_fired[-1]
        yield from _between_ships(event, weapon)
        if moment := _of_one_ship(event):
            yield moment


def moments_of_order(battle: Battle, order: o.Order) -> dict[Outcome, Sequence[Moment]]:
    """Return the moments that an order would bring about, by how it would have to go."""
    ship, target = battle.ships[order.ship], getattr(order, "target", "")
    plain = Moment("", ship.id, target)
    match order:
        case o.Fire() | o.FireBlind():
            shot = _shot(ship.id, order.weapon, target, getattr(order, "aim", "hull"))
            fired = both_ways("fires", "fired_on", shot)[: 2 if isinstance(order, o.Fire) else 1]
            return {"given": fired, "success": both_ways("hits", "hit", shot)}
        case o.Scan():
            return {"success": both_ways("scans", "scanned", plain)}
        case o.Hail():
            won, lost = (
                both_ways("hails", "hailed", plain._replace(how=how)) for how in ("won", "lost")
            )
            return {"success": won, "failure": lost}
        case o.Use():
            other = "" if target == ship.id else target
            return {
                "best": [Moment("uses", ship.id, other, system=order.system, system_ship=ship.id)]
            }
        case o.Repair() | o.Escape() | o.Mend():
            return {"success": [Moment("repairs", ship.id)]}
        case o.HelmOrder():
            when = "evades" if isinstance(order, o.Evade) else "lines_up"
            done = [plain._replace(when=when, maneuvers=order.maneuvers)]
            return {"given": done} if order.maneuvers else {"success": done}
        case o.Speak():
            return {"given": [Moment("speaks", ship.id)]}
        case o.Work():
            advances = Moment("task_advances", ship.id, task=order.task, side=ship.side)
            return {"success": [advances], "best": [advances._replace(when="task_done")]}
    return {}


def figures(ship: Ship, when: str, arc: str) -> list[int]:
    """Return the figures that one of `LEVELS` watches. A shield that a class lacks never falls."""
    if when == "shield":
        return [ship.boxes[each] for each in ARCS if arc in ("", each) and ship.spec.boxes[each]]
    if when == "morale":
        return [] if ship.morale is None else [ship.morale]
    return [ship.structure]
