"""A battle as front ends see it. Nothing of a ship reaches them that is not listed here."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from attrs import frozen

from bridge.battle.effects import Mark, Terrain
from bridge.battle.rules import (
    armed,
    arrivals,
    courage,
    damage,
    geometry,
    intruders,
    marks,
    movement,
    sides,
    systems,
    weapons,
)
from bridge.battle.specs import Crew, HouseRules, ShipClass
from bridge.battle.state import Battle, ExpectedShip, Ship
from bridge.content.house_rules import rules_summary
from bridge.core.terms import BANDS, NO_SIDE, USUAL_SIDES
from bridge.present.narration.battle import tie_break
from bridge.present.narration.descriptions import (
    held_triggers_text,
    mark_text,
    system_text,
    terrain_text,
)
from bridge.present.narration.line import count, dice_count
from bridge.present.narration.names import (
    condition_effect,
    ships_system_name,
    upper_first,
)
from bridge.present.narration.outcome import status_line, waits_for_gm
from bridge.present.presenter import SceneView

from . import mission
from .known_moves import move_paragraphs
from .mission import ChoiceView, TaskView, WarningView
from .objectives import GoalView, goal_sentence, goal_view
from .wording import repaired_text

# A ship that is seen only roughly has tracks of this length, which hides its class's figures.
_ROUGH_TRACK_LENGTH = 4
# The note on a ship whose side is at peace.
NEUTRAL = "Neutral"


class Bearing(NamedTuple):
    """Where a target is: its range, our arcs that bear on it, and its shield that they hit."""

    range: int
    arcs: tuple[str, ...]
    shield: str


class ConditionView(NamedTuple):
    """A ship's Condition in words: its name with the progress of its repair, and its effect."""

    brief: str
    effect: str


class OfficerView(NamedTuple):
    """An officer's Health, Courage and whereabouts in a battle."""

    health: int
    courage: int
    prone: bool
    # The place that they have left the bridge for, or "".
    aboard: str

    @property
    def state(self) -> str:
        """Why they cannot act, if they cannot."""
        return (
            "out" if not self.health else "away" if self.aboard else "prone" if self.prone else ""
        )

    @property
    def state_in_full(self) -> str:
        """The same, with the place of an officer who is away."""
        return f"aboard {self.aboard}" if self.state == "away" else self.state


class TerrainView(NamedTuple):
    """A piece of terrain: the bands that it covers, how it is drawn, and what it does."""

    name: str
    first: int
    last: int
    sign: str
    colour: str
    # Where it is and what it does, in a sentence.
    text: str


@frozen(kw_only=True)
class ShipDetails:
    """The details of a ship that only a viewer who sees it exactly is shown."""

    spec: ShipClass
    crew: Crew
    officers: dict[str, OfficerView]
    most_courage: int
    salvos: tuple[int, ...]
    # The weapons that could fire, by position.
    ready: tuple[int, ...]
    intruders: tuple[str, ...]
    # Each of the class's own systems and triggers: what it does, and why it cannot be used now.
    systems: tuple[str, ...]


@frozen(kw_only=True)
class ShipView:
    """A ship as one viewer sees it.

    At a lower detail level its boxes are rough, and `exact` is None.
    """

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
    # All that it could aim at: its `enemies` first, and then objects and neutrals.
    bearings: dict[str, Bearing]
    enemies: tuple[str, ...]
    # What its helm may try to move, besides itself.
    pushable: tuple[str, ...]
    is_object: bool
    # Its side is at peace with everybody.
    neutral: bool
    # Its detail level: "exact", "rough" or "nothing".
    detail_level: str
    boxes: dict[str, int]
    most: dict[str, int]
    maneuvers: int
    maneuvers_spent: int
    speech_dice: int
    speech_next: int
    conditions: tuple[ConditionView, ...]
    # The systems that have a Condition.
    out: tuple[str, ...]
    # Each named effect that lies on it, with what it does.
    marks: tuple[str, ...]
    # Each trigger of its class, systems, weapons and marks, for a viewer who sees it exactly.
    triggers: tuple[str, ...]
    shields_down: bool
    # Other sides cannot see it. If this viewer cannot, it is `unseen`, and shown as it last was.
    cloaked: bool
    unseen: bool
    # Short phrases on its marks, terrain, officers, Morale and the like.
    notes: tuple[str, ...]
    exact: ShipDetails | None

    @property
    def active(self) -> bool:
        """Whether it is still in the fight."""
        return self.status == "active"

    @property
    def structure(self) -> int:
        """The ship's Structure, as this viewer is shown it."""
        return self.boxes["structure"]

    @property
    def tracks(self) -> tuple[str, ...]:
        """The tracks to show. An object has only those shields that it is seen to have."""
        shown = (t for t in self.most if t == "structure" or not self.is_object or self.boxes[t])
        return tuple(shown)

    @property
    def allegiance(self) -> str:
        """Its side, with whether it is an object or a neutral: "red", "green, neutral"."""
        kind = "object" if self.is_object else "neutral" if self.neutral else ""
        return ", ".join(filter(None, ("" if self.side == NO_SIDE else self.side, kind)))

    def rough_state(self, track: str) -> str:
        """The word for a shield or the Structure, for those who are not shown its figures."""
        left, most = self.boxes[track], self.most[track]
        if track != "structure":
            return "down" if not left else "up" if left == most else "worn"
        if not left:
            return "wrecked"
        return "intact" if left == most else "damaged" if 2 * left > most else "crippled"

    @property
    def known(self) -> ShipDetails:
        """Its `exact` details, for a caller that knows that the viewer has them."""
        assert self.exact is not None
        return self.exact


@frozen(kw_only=True)
class BattleView(SceneView):
    """A battle as one viewer sees it: the turn, the ships, the terrain and the objectives."""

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
    # The objectives in full sentences, and in brief with their progress.
    objectives: tuple[str, ...]
    goals: tuple[GoalView, ...]
    expected: tuple[ExpectedShip, ...]
    warnings: tuple[WarningView, ...]
    # The ships' signature moves and phases, a paragraph each.
    moves: tuple[str, ...]
    tasks: tuple[TaskView, ...]
    choice: ChoiceView | None
    waits_for_gm: bool
    # Those of the scenario's triggers that this viewer knows of, each in a sentence.
    triggers: tuple[str, ...]
    house_rules: str
    turn_limit: int | None
    status: str

    @property
    def present(self) -> list[ShipView]:
        """The ships that are on the map, which leaves out the hidden ones."""
        return [ship for ship in self.ships.values() if ship.status != "hidden"]

    @property
    def hazards(self) -> tuple[str, ...]:
        """A sentence on each known trigger of the objects on the map, such as a mine's blast."""
        objects = (ship for ship in self.present if ship.is_object and ship.active)
        named = (
            text if text.startswith(ship.name) else f"{ship.name}. {text}"
            for ship in objects
            for text in ship.triggers
        )
        return tuple(f"{text}." for text in dict.fromkeys(named))

    @property
    def open_tasks(self) -> list[TaskView]:
        """The tasks whose clocks are running."""
        return [task for task in self.tasks if task.state == "open" and not self.over]

    @property
    def task_bands(self) -> set[int]:
        """The bands from which an open task can be worked, unless it can be from anywhere."""
        return {band for task in self.open_tasks if task.place for band in task.bands}

    @property
    def warned_bands(self) -> dict[int, int]:
        """Each band that a warning is for, with the turn of the soonest."""
        return {band: each.turn for each in reversed(self.warnings) for band in each.bands}

    def letter(self, ship: ShipView) -> str:
        """The letter that marks a ship on a crowded map."""
        ids = self.entered
        return ascii_uppercase[ids.index(ship.id) % 26] if ship.id in ids else "?"

    def side_tone(self, side: str) -> str:
        """The name of a side's colour. One that is not named for a colour takes a spare one."""
        if side == NO_SIDE:
            return "courage"
        if side not in USUAL_SIDES:
            owned = (ship.side for ship in self.present if ship.side != NO_SIDE)
            sides = list(dict.fromkeys([*owned, side]))
            free = [usual for usual in USUAL_SIDES if usual not in sides] or ["gold"]
            side = free[[s for s in sides if s not in USUAL_SIDES].index(side) % len(free)]
        return f"side{USUAL_SIDES.index(side)}"


def _conditions(battle: Battle, ship: Ship) -> Iterator[ConditionView]:
    """Yield each of a ship's Conditions in words."""
    for system, progress in ship.conditions.items():
        name = ships_system_name(ship, system)
        brief = "hull breached" if system == "hull" else f"{name} out"
        made = f"{progress}/{battle.rules.escape_successes}" if progress else ""
        yield ConditionView(
            brief + repaired_text(made), f"{upper_first(name)}: {condition_effect(system)}"
        )


def _warp_text(battle: Battle, ship: Ship) -> str:
    """How near a spooling ship is to its jump, in words, or ""."""
    if movement.would_jump(battle, ship):
        return "jumps at the turn's end"
    if movement.is_fully_spooled(battle, ship):
        needs = (
            "a working drive"
            if marks.forbidding(battle, ship, "withdraw")
            else f"range {movement.JUMP_RANGE} or more"
        )
        return f"spooled, needs {needs} to jump"
    return "warp drive half spooled" if movement.is_spooling(battle, ship) else ""


def _mark_note(battle: Battle, ship: Ship, mark: Mark) -> str:
    """A mark's name, with the other ship that it concerns or the amount of its one effect."""
    if other := battle.ships.get(mark.other):
        if taunt := mark.by_kind.get("provoked"):
            weapon = ship.spec.weapons[taunt[0].amount :][:1]
            return f"{mark.name} by {other.name}" + "".join(f": fire {w.name}" for w in weapon)
        gain = f": +{dice_count(mark.effects[0].amount)}" if {*mark.by_kind} == {"dice"} else ""
        return f"{mark.name} on {other.name}{gain}"
    if "evades" in mark.by_kind:
        return f"{mark.name}: attacks -{dice_count(-mark.by_kind['dice_against'][0].amount)}"
    if len(mark.effects) != 1 or not mark.once:
        return mark.name
    if (effect := mark.effects[0]).kind not in ("dice", "maneuvers", "soak"):
        return mark.name
    if effect.kind == "soak":
        return " ".join([f"{mark.name}: blocks {effect.amount} damage", *effect.on])
    size = abs(effect.amount)
    amount = dice_count(size) if effect.kind == "dice" else count(size, "Maneuver")
    return f"{mark.name}: {'-' if effect.amount < 0 else '+'}{amount}"


def _effect_notes(battle: Battle, ship: Ship) -> Iterator[str]:
    """Yield notes on a ship's cloak, its marks, and the terrain that it is in."""
    if ship.last_seen:
        yield "CLOAKED, last seen here" if ship.last_seen.only else "CLOAKED"
    yield from (
        _mark_note(battle, ship, m)
        for m in ship.marks
        if not (ship.last_seen and "hides" in m.by_kind)
    )
    terrain = (mark for mark in marks.in_force(battle, ship) if isinstance(mark, Terrain))
    yield from dict.fromkeys(f"in {t.name}" for t in terrain if (t.first, t.last) != (1, BANDS))


def _signal_note(battle: Battle, ship: Ship) -> str:
    """A note on what an ally has signalled this ship to do, or ""."""
    quarry = battle.ships.get(ship.quarry)
    return (
        "told to withdraw"
        if ship.recalled
        else f"told to attack {quarry.name}"
        if quarry and quarry.active
        else ""
    )


def _own_system_lines(battle: Battle, ship: Ship) -> Iterator[str]:
    """Yield a line on each system of a ship's class: what it does, and why it is not ready."""
    for key, system in ship.spec.own_systems.items():
        idle = systems.why_not_ready(battle, ship, key)
        yield f"{system.name}{f' ({idle})' if idle else ''}: {system_text(system)}"
    for trigger in ship.spec.triggers:
        if text := held_triggers_text([trigger], ship.name):
            yield f"{trigger.name}: {text}" if trigger.name else upper_first(text)


def _trigger_lines(ship: Ship) -> Iterator[str]:
    """Yield a line on each trigger that a ship holds, and whose system is working."""
    for held in armed.held_by(ship):
        if text := held_triggers_text([held.trigger], ship.name):
            yield upper_first(text) if held.name == ship.name else f"{held.name}: {text}"


def _notes(battle: Battle, ship: Ship) -> tuple[str, ...]:
    """Short phrases on all that is true of a ship besides its boxes and Conditions."""
    aboard = len(intruders.aboard(battle, ship))
    prone = sum(officer.prone and officer.health > 0 for officer in ship.officers.values())
    away = sum(officer.away > 0 for officer in ship.officers.values())
    found = [
        NEUTRAL if sides.is_at_peace(battle, ship.side) else "",
        *_effect_notes(battle, ship),
        f"{count(away, 'officer')} off the bridge" if away else "",
        _signal_note(battle, ship),
        count(aboard, "intruder") if aboard else "",
        _warp_text(battle, ship),
        f"{count(prone, 'officer')} prone" if prone else "",
        f"Morale {ship.morale}" if ship.morale is not None else "",
        f"rattled: -{dice_count(ship.rattled.dice)}" if ship.rattled else "",
        *(f"Scan: +{dice_count(scan.dice)}" for scan in ship.scans.values()),
    ]
    return tuple(filter(None, found))


def _ship_details(battle: Battle, ship: Ship) -> ShipDetails:
    """Build the details of a ship for a viewer who sees it exactly."""
    return ShipDetails(
        spec=ship.spec,
        crew=ship.crew,
        officers={
            at: OfficerView(o.health, o.courage, o.prone, o.aboard)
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
        systems=tuple(_own_system_lines(battle, ship)),
    )


def _rough_level(left: int, most: int) -> int:
    """A track's boxes as one of four rough levels: empty, half or less, more, or full."""
    return 0 if not left else _ROUGH_TRACK_LENGTH if left == most else 3 if 2 * left > most else 2


def _ship_view(battle: Battle, ship: Ship, shown: str) -> ShipView:
    """Build a ship's view at this detail level."""
    boxes, most = dict(ship.boxes), ship.spec.boxes
    if shown != "exact":
        boxes = {track: _rough_level(left, most[track]) for track, left in boxes.items()}
        most = dict.fromkeys(boxes, _ROUGH_TRACK_LENGTH)
    enemies = [] if ship.is_object else [each.id for each in battle.enemies(ship)]
    targets = [] if ship.is_object else [each for each in battle.targets(ship) if each is not ship]
    targets.sort(key=lambda each: (each.id not in enemies, not each.is_object))
    pushable = {each.id for each in movement.pushable(battle, ship)}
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
            for enemy in targets
        },
        enemies=tuple(enemies),
        pushable=tuple(each.id for each in targets if each.id in pushable),
        is_object=ship.is_object,
        neutral=sides.is_at_peace(battle, ship.side),
        detail_level=shown,
        boxes=boxes,
        most=most,
        maneuvers=ship.maneuvers,
        maneuvers_spent=ship.tally.movement + ship.tally.ship_actions,
        speech_dice=len(ship.speech_dice),
        speech_next=len(ship.speech_next),
        conditions=tuple(_conditions(battle, ship)),
        out=tuple(ship.conditions),
        marks=tuple(f"{mark.name}: {mark_text(mark)}" for mark in ship.marks),
        triggers=tuple(_trigger_lines(ship)) if shown == "exact" else (),
        shields_down=damage.shields_down(battle, ship),
        cloaked=ship.last_seen is not None,
        unseen=bool(ship.last_seen and ship.last_seen.only),
        notes=_notes(battle, ship),
        exact=_ship_details(battle, ship) if shown == "exact" else None,
    )


def _tie_breaks(battle: Battle) -> Iterator[str]:
    """Yield a phrase on how each tie for Initiative was broken."""
    for lower, higher in pairwise(battle.places):
        if why := tie_break(lower, higher):
            yield f"{battle.ships[higher.ship].name} beats {battle.ships[lower.ship].name} on {why}"


def battle_view(battle: Battle, /, detail_levels: Mapping[str, str]) -> BattleView:
    """Build a battle's view. A ship that has no detail level is shown exactly."""
    ships = battle.ships.values()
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
            ship.id: _ship_view(battle, ship, detail_levels.get(ship.id, "exact"))
            for ship in ships
            if ship.status != "removed"
        },
        entered=tuple(ship.id for ship in ships if ship.status != "hidden"),
        places={place.ship: place.successes for place in battle.places},
        ties=tuple(_tie_breaks(battle)),
        terrain=tuple(
            TerrainView(t.name, t.first, t.last, t.sign, t.colour, terrain_text(t))
            for t in battle.terrain
        ),
        objectives=tuple(goal_sentence(battle, goal) for goal in battle.objectives),
        goals=tuple(goal_view(battle, goal) for goal in battle.objectives),
        expected=arrivals.expected(battle),
        warnings=tuple(mission.warning_views(battle)),
        moves=tuple(move_paragraphs(battle)),
        tasks=tuple(mission.task_view(battle, task) for task in battle.tasks),
        choice=mission.choice_view(battle),
        waits_for_gm=waits_for_gm(battle),
        triggers=tuple(mission.scenario_trigger_lines(battle)),
        house_rules="" if battle.rules == HouseRules() else rules_summary(battle.rules),
        turn_limit=battle.turn_limit,
        status=status_line(battle),
    )
