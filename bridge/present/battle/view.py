"""A battle as front ends see it. Nothing of a ship reaches them that is not listed here."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from attrs import frozen

from bridge.battle.effects import Mark, Terrain
from bridge.battle.rules import (
    arrivals,
    courage,
    damage,
    geometry,
    intruders,
    marks,
    movement,
    systems,
    weapons,
)
from bridge.battle.specs import Crew, HouseRules, ShipClass
from bridge.battle.state import Battle, ExpectedShip, Ship
from bridge.content.house_rules import rules_summary
from bridge.core.terms import BANDS, USUAL_SIDES
from bridge.present.narration.battle import tie_break
from bridge.present.narration.effects import mark_text, system_text, terrain_text
from bridge.present.narration.line import count
from bridge.present.narration.names import condition_effect, objective_text, system_of, upper_first
from bridge.present.narration.outcome import ship_names, status_line
from bridge.present.presenter import SceneView

from .mission import GoalView, goal_view

# A veiled ship's tracks are all this long, so that its class's figures do not show.
_ROUGH = 4


class Bearing(NamedTuple):
    """How an enemy stands: its range, the arcs that bear on it, and the shield that they hit."""

    range: int
    arcs: tuple[str, ...]
    shield: str


class Fault(NamedTuple):
    """A Condition: in brief with its progress, and with its effect."""

    brief: str
    effect: str


class OfficerView(NamedTuple):
    health: int
    courage: int
    prone: bool
    # Aboard an enemy.
    away: bool

    @property
    def state(self) -> str:
        """Why they cannot act, if they cannot."""
        return "out" if not self.health else "away" if self.away else "prone" if self.prone else ""


class TerrainView(NamedTuple):
    name: str
    first: int
    last: int
    sign: str
    colour: str
    # Where it is and what it does, in a sentence.
    text: str


@frozen(kw_only=True)
class ExactView:
    """What is known of a ship that is not veiled."""

    spec: ShipClass
    crew: Crew
    officers: dict[str, OfficerView]
    most_courage: int
    salvos: tuple[int, ...]
    # The weapons that could fire, by position.
    ready: tuple[int, ...]
    intruders: tuple[str, ...]
    # Each of the class's own systems: what it does, and why it cannot be used just now.
    systems: tuple[str, ...]


@frozen(kw_only=True)
class ShipView:
    """A ship as one viewer sees it. A veiled one has rough boxes, and no `exact`."""

    id: str
    name: str
    side: str
    class_name: str
    silhouette: tuple[str, ...]
    band: int
    facing: str
    status: str
    last_action: bool
    minor: bool
    # The officers' names, by station.
    names: dict[str, str]
    bearings: dict[str, Bearing]
    # "exact", "rough" or "nothing".
    shown: str
    boxes: dict[str, int]
    most: dict[str, int]
    maneuvers: int
    maneuvers_spent: int
    speech_dice: int
    speech_next: int
    faults: tuple[Fault, ...]
    # The systems that have them.
    out: tuple[str, ...]
    # Each named effect that lies on it, with what it does.
    marks: tuple[str, ...]
    shields_down: bool
    # Other sides cannot see it. If this viewer cannot, it is `unseen`, and shown as it last was.
    cloaked: bool
    unseen: bool
    # Whatever else is true of it just now.
    notes: tuple[str, ...]
    exact: ExactView | None

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def structure(self) -> int:
        return self.boxes["structure"]

    def rough_state(self, track: str) -> str:
        """The word for a shield or the Structure, for those who are not shown its figures."""
        left, most = self.boxes[track], self.most[track]
        if track != "structure":
            return "down" if not left else "up" if left == most else "worn"
        if not left:
            return "wrecked"
        return "intact" if left == most else "damaged" if 2 * left > most else "crippled"

    @property
    def known(self) -> ExactView:
        """For those who know that it is not veiled."""
        assert self.exact is not None
        return self.exact


@frozen(kw_only=True)
class BattleView(SceneView):
    phase: str
    # The ship that is up, and those still to come in this phase.
    up: str
    queue: tuple[str, ...]
    # Hidden ships are among them only for the GM, and removed ones for nobody.
    ships: dict[str, ShipView]
    # The ids of those that have been in sight, in the order that they came.
    entered: tuple[str, ...]
    # Each ship's Initiative, lowest first, and why any ties fell as they did.
    places: dict[str, int]
    ties: tuple[str, ...]
    terrain: tuple[TerrainView, ...]
    # In full, and in brief with their progress.
    objectives: tuple[str, ...]
    goals: tuple[GoalView, ...]
    expected: tuple[ExpectedShip, ...]
    house_rules: str
    turn_limit: int | None
    status: str

    @property
    def present(self) -> list[ShipView]:
        return [ship for ship in self.ships.values() if ship.status != "hidden"]

    def letter(self, ship: ShipView) -> str:
        """What tells a ship apart in a crowd."""
        ids = self.entered
        return ascii_uppercase[ids.index(ship.id) % 26] if ship.id in ids else "?"

    def side_tone(self, side: str) -> str:
        """The name of a side's colour. One that is not named for a colour takes a spare one."""
        if side not in USUAL_SIDES:
            sides = list(dict.fromkeys([*(ship.side for ship in self.present), side]))
            free = [usual for usual in USUAL_SIDES if usual not in sides] or ["gold"]
            side = free[[s for s in sides if s not in USUAL_SIDES].index(side) % len(free)]
        return f"side{USUAL_SIDES.index(side)}"


def _faults(battle: Battle, ship: Ship) -> Iterator[Fault]:
    for system, progress in ship.conditions.items():
        name = system_of(ship, system)
        brief = "breach" if system == "hull" else f"{name} out"
        made = f" {progress}/{battle.rules.escape_successes}" if progress else ""
        yield Fault(brief + made, f"{upper_first(name)}: {condition_effect(system)}")


def _warp_text(battle: Battle, ship: Ship) -> str:
    if movement.would_jump(battle, ship):
        return "jumps at the turn's end"
    if movement.is_fully_spooled(battle, ship):
        needs = (
            "its drive"
            if marks.forbidding(battle, ship, "withdraw")
            else f"range {movement.JUMP_RANGE}+"
        )
        return f"spooled, needs {needs} to jump"
    return "warp spooled 1 of 2" if movement.is_spooling(battle, ship) else ""


def _brief(battle: Battle, mark: Mark) -> str:
    """Its name, with the other ship that it concerns or the figure of what is good for one use."""
    if other := battle.ships.get(mark.other):
        return f"{mark.name} {'by' if 'provoked' in mark.by_kind else 'on'} {other.name}"
    (effect, *more), arc = mark.effects, " ".join(mark.effects[0].on)
    if more or not mark.once or effect.kind not in ("dice", "maneuvers", "soak"):
        return mark.name
    return f"{mark.name} {effect.amount:+}" + (f" {arc}" if effect.kind == "soak" and arc else "")


def _surroundings(battle: Battle, ship: Ship) -> Iterator[str]:
    if ship.last_seen:
        yield "CLOAKED, last seen here" if ship.last_seen.only else "CLOAKED"
    yield from (
        _brief(battle, m) for m in ship.marks if not (ship.last_seen and "hides" in m.by_kind)
    )
    terrain = (mark for mark in marks.in_force(battle, ship) if isinstance(mark, Terrain))
    yield from dict.fromkeys(f"in {t.name}" for t in terrain if (t.first, t.last) != (1, BANDS))


def _signalled(battle: Battle, ship: Ship) -> str:
    quarry = battle.ships.get(ship.quarry)
    return (
        "told to withdraw"
        if ship.recalled
        else f"after {quarry.name}"
        if quarry and quarry.active
        else ""
    )


def _own_systems(battle: Battle, ship: Ship) -> Iterator[str]:
    for key, system in ship.spec.own_systems.items():
        idle = systems.why_not_ready(battle, ship, key)
        yield f"{system.name}{f' ({idle})' if idle else ''}: {system_text(system)}"


def _notes(battle: Battle, ship: Ship) -> tuple[str, ...]:
    aboard = len(intruders.aboard(battle, ship))
    prone = sum(officer.prone and officer.health > 0 for officer in ship.officers.values())
    away = sum(officer.away > 0 for officer in ship.officers.values())
    found = [
        *_surroundings(battle, ship),
        f"{away} away" if away else "",
        _signalled(battle, ship),
        count(aboard, "intruder") if aboard else "",
        _warp_text(battle, ship),
        f"{prone} prone" if prone else "",
        f"Morale {ship.morale}" if ship.morale is not None else "",
        f"rattled -{ship.rattled.dice}" if ship.rattled else "",
        *(f"Scan +{edge.dice}" for edge in ship.scans.values()),
    ]
    return tuple(filter(None, found))


def _exact(battle: Battle, ship: Ship) -> ExactView:
    return ExactView(
        spec=ship.spec,
        crew=ship.crew,
        officers={
            at: OfficerView(o.health, o.courage, o.prone, o.away > 0)
            for at, o in ship.officers.items()
        },
        most_courage=courage.most(battle, ship),
        salvos=tuple(ship.salvos),
        ready=tuple(weapons.ready(battle, ship)),
        intruders=tuple(
            f"{each.name}, pool {each.pool}, Defence {each.defence}, Health {each.health}"
            for each in ship.intruders
            if each.health
        ),
        systems=tuple(_own_systems(battle, ship)),
    )


def _roughly(left: int, most: int) -> int:
    return 0 if not left else _ROUGH if left == most else 3 if 2 * left > most else 2


def _ship(battle: Battle, ship: Ship, shown: str) -> ShipView:
    boxes, most = dict(ship.boxes), ship.spec.boxes
    if shown != "exact":
        boxes = {track: _roughly(left, most[track]) for track, left in boxes.items()}
        most = dict.fromkeys(boxes, _ROUGH)
    return ShipView(
        id=ship.id,
        name=ship.name,
        side=ship.side,
        class_name=ship.spec.name,
        silhouette=ship.spec.silhouette,
        band=ship.band,
        facing=ship.facing,
        status=ship.status,
        last_action=ship.last_action,
        minor=ship.minor,
        names={station: sheet.name for station, sheet in ship.crew.sheets.items()},
        bearings={
            enemy.id: Bearing(
                geometry.distance(ship, enemy),
                *geometry.firing_arcs(ship.band, ship.facing, enemy.band, enemy.facing),
            )
            for enemy in battle.enemies(ship)
        },
        shown=shown,
        boxes=boxes,
        most=most,
        maneuvers=ship.maneuvers,
        maneuvers_spent=ship.tally.movement + ship.tally.ship_actions,
        speech_dice=len(ship.speech_dice),
        speech_next=len(ship.speech_next),
        faults=tuple(_faults(battle, ship)),
        out=tuple(ship.conditions),
        marks=tuple(f"{mark.name}: {mark_text(mark)}" for mark in ship.marks),
        shields_down=damage.shields_down(battle, ship),
        cloaked=ship.last_seen is not None,
        unseen=bool(ship.last_seen and ship.last_seen.only),
        notes=_notes(battle, ship),
        exact=_exact(battle, ship) if shown == "exact" else None,
    )


def _ties(battle: Battle) -> Iterator[str]:
    for lower, higher in pairwise(battle.places):
        if why := tie_break(lower, higher):
            yield f"{battle.ships[higher.ship].name} beats {battle.ships[lower.ship].name} on {why}"


def battle_view(battle: Battle, /, veils: Mapping[str, str]) -> BattleView:
    ships, names = battle.ships.values(), ship_names(battle)
    return BattleView(
        kind=battle.KIND,
        title=battle.title,
        passages=tuple(battle.briefing.expandtabs(4).splitlines()),
        turn=battle.turn,
        over=battle.outcome is not None,
        phase=battle.phase,
        up=battle.up,
        queue=battle.queue,
        ships={
            ship.id: _ship(battle, ship, veils.get(ship.id, "exact"))
            for ship in ships
            if ship.status != "removed"
        },
        entered=tuple(ship.id for ship in ships if ship.status != "hidden"),
        places={place.ship: place.successes for place in battle.places},
        ties=tuple(_ties(battle)),
        terrain=tuple(
            TerrainView(t.name, t.first, t.last, t.sign, t.colour, terrain_text(t))
            for t in battle.terrain
        ),
        objectives=tuple(
            f"{upper_first(goal.side)} must {objective_text(goal, names)}."
            for goal in battle.objectives
        ),
        goals=tuple(goal_view(battle, goal) for goal in battle.objectives),
        expected=arrivals.expected(battle),
        house_rules="" if battle.rules == HouseRules() else rules_summary(battle.rules),
        turn_limit=battle.turn_limit,
        status=status_line(battle),
    )
