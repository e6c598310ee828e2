"""Each station's instrument as plain data, with the same in sentences."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from attrs import evolve, field, frozen

from bridge.battle.events import Hailed
from bridge.battle.rules import crew, damage, geometry, hail, initiative, marks, rolls, weapons
from bridge.battle.state import Battle, Ship
from bridge.core.terms import ARCS, TRACKS, weapon_index
from bridge.present.narration import story_lines
from bridge.present.narration.line import count, dice_count, listed, speech_dice_count
from bridge.present.narration.names import TRACK_NAMES, ships_system_name

from . import shots
from .turn_damage import Damage
from .wording import repaired_text

_AFT_SYSTEMS = ("engines", "warp")


class Track(NamedTuple):
    """The boxes that a shield or the Structure has left, and its full number."""

    left: int
    most: int


class SystemView(NamedTuple):
    """One system of a ship, as a schematic shows it."""

    key: str
    name: str
    # The end of the ship that it is in.
    arc: str
    out: bool
    # The successes made toward clearing its Condition, as "1/2".
    progress: str
    # A weapon that can fire on the ship whose instrument this is.
    bears: bool


class TurnOrderEntry(NamedTuple):
    """One ship's row in the turn order."""

    ship: str
    name: str
    initiative: int | None
    # None if the ship's figures are not shown.
    maneuvers: int | None
    done: bool
    # It is an enemy of the captain's ship, and may yet act in this turn.
    is_a_threat: bool


@frozen
class TurnOrder:
    """The captain's instrument: every ship in the order of the phase, with its Maneuvers and
    threat.
    """

    order: tuple[TurnOrderEntry, ...]
    # Each enemy's damage to the captain's ship in the rest of this turn, once it is forecast.
    threats: dict[str, Damage] = field(factory=dict)

    def sentences(self) -> Iterator[str]:
        """Yield the same in sentences, for plain mode."""
        for each in self.order:
            left = each.maneuvers
            means = "Maneuvers unknown" if left is None else count(left, "Maneuver")
            facts = ["done for this phase" if each.done else means]
            if each.is_a_threat and (threat := self.threats.get(each.ship)):
                facts.append(f"its damage to you this turn is {threat.text}")
            yield f"{each.name}: {', '.join(facts)}."


class BandEstimate(NamedTuple):
    """The damage that a ship would deal and take in this turn, if it steered to one band."""

    deals: float
    takes: Damage


@frozen
class HelmChart:
    """The helm's instrument: the damage that a ship would deal and take from each band.

    A snapshot has only the ship's `band`, and a `ForecastBook` fills in the rest.
    """

    band: int
    can_steer: bool = False
    # By band. One that is neither here nor `awaited` is out of reach.
    estimates: dict[int, BandEstimate] = field(factory=dict)
    awaited: tuple[int, ...] = ()

    @property
    def caption(self) -> str:
        """A sentence on what the figures are."""
        if self.can_steer:
            return "This turn, if we steer to that band."
        has_figures = self.estimates or self.awaited
        return (
            "The rest of this turn, from here." if has_figures else "The figures come in Movement."
        )

    def sentences(self) -> Iterator[str]:
        """Yield the same in sentences, for plain mode."""
        yield self.caption
        for band, (deals, takes) in self.estimates.items():
            yield f"From band {band} you deal {deals:.1f} damage and take {takes.text}."


@frozen
class Schematic:
    """A ship's boxes and systems: engineering's instrument for our ship, and tactical's for a
    target.

    A ship whose figures are hidden has no `tracks`.
    """

    name: str
    tracks: dict[str, Track]
    systems: tuple[SystemView, ...]
    # For a target: its range, and the shield that faces us.
    range: int = 0
    facing: str = ""

    def sentences(self) -> Iterator[str]:
        """Yield the same in sentences, for plain mode."""
        shown = [self.facing, "structure"] if self.facing else TRACKS
        boxes = [
            "{} {} of {}".format(TRACK_NAMES[t], *self.tracks[t]) for t in shown if self.tracks
        ]
        where = f", at range {self.range}" if self.facing else ""
        yield f"{self.name}{where}: {', '.join(boxes) or 'no readings'}."
        if out := [s.name + repaired_text(s.progress) for s in self.systems if s.out]:
            yield f"Knocked out: {listed(out)}."
        if bearing := [system.name for system in self.systems if system.bears]:
            yield f"Can fire at you: {listed(bearing)}."


class EnemyWeapon(NamedTuple):
    """An enemy's weapon: its ideal range, and its average damage now or else why it has no shot."""

    name: str
    near: int
    far: int
    damage: float | None
    why_no_shot: str


@frozen
class EnemyWeapons:
    """Science's instrument: an enemy's weapons, and notes on Scans, cloaks and the like."""

    name: str
    range: int
    weapons: tuple[EnemyWeapon, ...]
    notes: tuple[str, ...]

    def sentences(self) -> Iterator[str]:
        """Yield the same in sentences, for plain mode."""
        yield f"{self.name}, at range {self.range}. {' '.join(f'{r}.' for r in self.notes)}"
        for gun in self.weapons:
            now = (
                f"it {gun.why_no_shot}"
                if gun.damage is None
                else f"{gun.damage:.1f} damage to you from there"
            )
            yield f"Its {gun.name}, best at range {gun.near} to {gun.far}: {now}."


@frozen(kw_only=True)
class EnemyCaptain:
    """Comms' instrument: an enemy's captain, their last words, and how they would take a Hail.

    `mood` is the occasion of those words, such as "rattled".
    """

    name: str
    captain: str
    words: str
    mood: str
    # The dice that resist a Hail.
    resistance: int
    morale: int | None
    # Whether a demand for surrender would be heard, and if not why.
    demand: str
    speech_dice: int

    def sentences(self) -> Iterator[str]:
        """Yield the same in sentences, for plain mode."""
        yield f"{self.captain} of {self.name}: {self.words}"
        morale = "" if self.morale is None else f" Morale {self.morale}."
        yield f"They resist a Hail with {dice_count(self.resistance)}.{morale} {self.demand}."
        if self.speech_dice:
            yield f"They get {speech_dice_count(self.speech_dice)} next turn."


Instrument = TurnOrder | HelmChart | Schematic | EnemyWeapons | EnemyCaptain
# By station, and then by the enemy that it is turned on, which is "" if it is about none.
Instruments = dict[str, dict[str, Instrument]]


def _turn_order(battle: Battle, ship: Ship, detail_levels: Mapping[str, str]) -> TurnOrder:
    """Build the captain's instrument."""
    rolled = {place.ship: place.successes for place in battle.places}
    order = () if battle.phase == "initiative" else initiative.turn_order(battle, battle.phase)
    enemies = battle.enemies(ship)

    def entry(other: Ship) -> TurnOrderEntry:
        done = other.id in order and other.id not in (battle.up, *battle.queue)
        hostile = any(other is enemy for enemy in enemies)
        is_a_threat = hostile and not (done and battle.phase == "action")
        maneuvers = None if other.id in detail_levels else other.maneuvers
        return TurnOrderEntry(
            other.id, other.name, rolled.get(other.id), maneuvers, done, is_a_threat
        )

    ships = (battle.ships[key] for key in dict.fromkeys((*order, *battle.ships)))
    return TurnOrder(
        tuple(
            entry(each)
            for each in ships
            if (each.active or each.last_action) and not each.is_object
        )
    )


def _schematic(battle: Battle, ship: Ship, exact: bool, bearing: list[int]) -> Schematic:
    """Build a ship's schematic. `bearing` has the weapons that can fire at the viewer."""

    def system(key: str) -> SystemView:
        at, made = weapon_index(key), ship.conditions.get(key)
        arc = ARCS[key in _AFT_SYSTEMS if at is None else ship.spec.weapons[at].arc == "aft"]
        progress = f"{made}/{battle.rules.escape_successes}" if made else ""
        return SystemView(
            key, ships_system_name(ship, key), arc, made is not None, progress, at in bearing
        )

    tracks = {track: Track(ship.boxes[track], most) for track, most in ship.spec.boxes.items()}
    return Schematic(ship.name, tracks if exact else {}, tuple(map(system, ship.spec.systems)))


def _target_schematic(battle: Battle, ship: Ship, enemy: Ship, exact: bool) -> Schematic:
    """Build tactical's instrument: an enemy's schematic, with its range and the shield that faces
    us.
    """
    drawn = _schematic(battle, enemy, exact, weapons.bearing_on(battle, enemy, ship))
    if damage.shields_down(battle, enemy):
        down = {arc: Track(0, enemy.spec.boxes[arc]) for arc in ARCS if exact}
        drawn = evolve(drawn, tracks=drawn.tracks | down)
    return evolve(drawn, range=geometry.distance(ship, enemy), facing=geometry.arc_hit(ship, enemy))


def _science_notes(battle: Battle, ship: Ship, enemy: Ship) -> Iterator[str]:
    """Yield science's notes on an enemy: cloak, Scans, Jam, Predict, and whether it has acted."""
    if enemy.last_seen:
        yield "Cloaked: shown as last seen"
    if lock := ship.scans.get(enemy.id):
        yield f"Our Scan adds {dice_count(lock.dice)} to our next shot"
    if lock := enemy.scans.get(ship.id):
        yield f"Its Scan adds {dice_count(lock.dice)} to its next shot"
    if marks.blocking(battle, ship, "condition", enemy.id):
        yield "Its hits will knock nothing out"
    if initiative.predicted_enemy(ship) == enemy.id:
        yield "We will see its next trade"
    if battle.phase == "action":
        yield (
            "It has yet to act this turn" if enemy.id in battle.queue else "It has acted this turn"
        )


def _enemy_weapons(battle: Battle, ship: Ship, enemy: Ship) -> EnemyWeapons:
    """Build science's instrument for one enemy."""
    harm = {shot.at: shot.damage for shot in shots.shots_between(battle, [(enemy, ship)])}
    ready, arcs = weapons.ready(battle, enemy), geometry.arcs_bearing(enemy, ship)

    def idle(at: int) -> str:
        if at in ready:
            return "is blocked" if enemy.spec.weapons[at].bears(arcs) else "faces away"
        return "is knocked out" if weapons.has_shots(enemy, at) else "has no salvos left"

    guns = (
        EnemyWeapon(each.name, each.near, each.far, harm.get(at), idle(at))
        for at, each in enumerate(enemy.spec.weapons)
    )
    readings = tuple(_science_notes(battle, ship, enemy))
    return EnemyWeapons(enemy.name, geometry.distance(ship, enemy), tuple(guns), readings)


def captains_answer(enemy: Ship, last: Hailed | None, turn: int) -> tuple[str, str]:
    """What an enemy's captain says after this Hail, or before any: the occasion, and the words."""
    yielded = enemy.status == "surrendered"
    occasion = story_lines.occasion_after_hail(last, surrendered=yielded) if last else "greeting"
    return occasion, story_lines.opponents_line(
        enemy.crew.lines, "channel", occasion, turn if last else 0
    )


def _enemy_captain(
    battle: Battle, enemy: Ship, exact: bool, last: tuple[Hailed | None, int]
) -> EnemyCaptain:
    """Build comms' instrument for one enemy. `last` is the last Hail to it, with its turn."""
    mood, words = captains_answer(enemy, *last)
    demand = "Will never surrender" if enemy.morale is None else "Can be asked to surrender"
    if enemy.morale is not None and hail.why_not_demand(enemy):
        demand = f"May surrender at {enemy.spec.structure // 2} Structure"
    return EnemyCaptain(
        name=enemy.name,
        captain=crew.name(enemy, crew.holder(enemy, "captain")),
        words=words,
        mood=mood,
        resistance=max(0, rolls.size(hail.resistance(battle, enemy))),
        morale=enemy.morale,
        demand=demand if exact else "Morale unknown",
        speech_dice=len(enemy.speech_next),
    )


def instruments_of(
    battle: Battle,
    ship: Ship,
    detail_levels: Mapping[str, str],
    hails: Mapping[str, tuple[Hailed, int]],
) -> Instruments:
    """Every officer's instruments. `hails` has the last Hail to each ship, with its turn."""
    targets = battle.targets(ship)
    enemies = [each for each in targets if not each.is_object]
    by_station: Instruments = {
        "captain": {"": _turn_order(battle, ship, detail_levels)},
        "helm": {"": HelmChart(ship.band)},
        "tactical": {
            e.id: _target_schematic(battle, ship, e, e.id not in detail_levels) for e in targets
        },
        "engineering": {"": _schematic(battle, ship, True, [])},
        "science": {e.id: _enemy_weapons(battle, ship, e) for e in enemies},
        "comms": {
            e.id: _enemy_captain(battle, e, e.id not in detail_levels, hails.get(e.id, (None, 0)))
            for e in enemies
        },
    }
    # An officer with no station has the ship's schematic.
    spare = dict.fromkeys(ship.officers, by_station["engineering"])
    return spare | by_station
