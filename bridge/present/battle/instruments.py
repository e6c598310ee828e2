"""Each station's instrument as plain data, with the same in sentences."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from attrs import evolve, frozen

from bridge.battle.events import Hailed
from bridge.battle.rules import crew, damage, geometry, hail, initiative, marks, rolls, weapons
from bridge.battle.state import Battle, Ship
from bridge.core.terms import ARCS, BANDS, TRACKS, weapon_index
from bridge.present.narration import voices
from bridge.present.narration.line import count, dice_count, listed, speech_dice_count
from bridge.present.narration.names import TRACK_NAMES, system_of

from . import shots

_ASTERN = ("engines", "warp")


class Track(NamedTuple):
    left: int
    most: int


class SystemView(NamedTuple):
    key: str
    name: str
    # The end of the ship that it is in.
    arc: str
    out: bool
    # The successes made toward clearing its Condition, as "1/2".
    progress: str
    # A weapon that can fire on the ship whose instrument this is.
    bears: bool


class Standing(NamedTuple):
    """A ship in the order of the phase. `threat` is its heaviest shot at the captain's ship."""

    ship: str
    name: str
    initiative: int | None
    # None if the ship's figures are not shown.
    maneuvers: int | None
    done: bool
    threat: float | None


@frozen
class Plot:
    """The captain's."""

    order: tuple[Standing, ...]

    def sentences(self) -> Iterator[str]:
        for each in self.order:
            left = each.maneuvers
            means = "Maneuvers unknown" if left is None else count(left, "Maneuver")
            facts = ["done for this phase" if each.done else means]
            if each.threat is not None:
                facts.append(f"its best shot at you does {each.threat:.1f}")
            yield f"{each.name}: {', '.join(facts)}."


class Sounding(NamedTuple):
    """The heaviest shot each way, if the ship were in a band and faced as it does."""

    band: int
    ours: float
    theirs: float


@frozen
class HelmChart:
    """The helm's."""

    bands: tuple[Sounding, ...]

    def sentences(self) -> Iterator[str]:
        for band, ours, theirs in self.bands:
            yield f"From band {band} your best shot does {ours:.1f}, and theirs {theirs:.1f}."


@frozen
class Schematic:
    """Engineering's, of its own ship; and tactical's, of a target. A veiled ship has no tracks."""

    name: str
    tracks: dict[str, Track]
    systems: tuple[SystemView, ...]
    # For a target: its range, and the shield that faces us.
    range: int = 0
    facing: str = ""

    def sentences(self) -> Iterator[str]:
        shown = [self.facing, "structure"] if self.facing else TRACKS
        boxes = [
            "{} {} of {}".format(TRACK_NAMES[t], *self.tracks[t]) for t in shown if self.tracks
        ]
        where = f", at range {self.range}" if self.facing else ""
        yield f"{self.name}{where}: {', '.join(boxes) or 'no readings'}."
        if out := [f"{s.name} {s.progress}".strip() for s in self.systems if s.out]:
            yield f"Out: {listed(out)}."
        if bearing := [system.name for system in self.systems if system.bears]:
            yield f"Bearing on you: {listed(bearing)}."


class Gun(NamedTuple):
    """An enemy's weapon: its ideal range, and its mean damage now or else why it has no shot."""

    name: str
    near: int
    far: int
    damage: float | None
    idle: str


@frozen
class Scope:
    """Science's."""

    name: str
    range: int
    guns: tuple[Gun, ...]
    readings: tuple[str, ...]

    def sentences(self) -> Iterator[str]:
        yield f"{self.name}, at range {self.range}. {' '.join(f'{r}.' for r in self.readings)}"
        for gun in self.guns:
            now = gun.idle if gun.damage is None else f"{gun.damage:.1f} damage from here"
            yield f"Its {gun.name}, best at range {gun.near} to {gun.far}: {now}."


@frozen(kw_only=True)
class Channel:
    """Comms'. `mood` is the occasion of the captain's last `words`."""

    name: str
    captain: str
    words: str
    mood: str
    # The dice that resist a Hail.
    nerve: int
    morale: int | None
    # Whether a demand for surrender would be heard, and if not why.
    demand: str
    speech_dice: int

    def sentences(self) -> Iterator[str]:
        yield f"{self.captain} of {self.name}: {self.words}"
        morale = "" if self.morale is None else f" Morale {self.morale}."
        yield f"They resist with {dice_count(self.nerve)}.{morale} {self.demand}."
        if self.speech_dice:
            yield f"They have {speech_dice_count(self.speech_dice)} coming."


Instrument = Plot | HelmChart | Schematic | Scope | Channel
# By station, and then by the enemy that it is turned on, which is "" if it is about none.
Instruments = dict[str, dict[str, Instrument]]


def _plot(battle: Battle, ship: Ship, veils: Mapping[str, str]) -> Plot:
    rolled = {place.ship: place.successes for place in battle.places}
    order = () if battle.phase == "initiative" else initiative.turn_order(battle, battle.phase)
    enemies = battle.enemies(ship)

    def standing(other: Ship) -> Standing:
        done = other.id in order and other.id not in (battle.up, *battle.queue)
        hostile = any(other is enemy for enemy in enemies)
        threat = shots.heaviest(shots.between(battle, [(other, ship)])) if hostile else None
        maneuvers = None if other.id in veils else other.maneuvers
        return Standing(other.id, other.name, rolled.get(other.id), maneuvers, done, threat)

    ships = (battle.ships[key] for key in dict.fromkeys((*order, *battle.ships)))
    return Plot(tuple(standing(each) for each in ships if each.active or each.last_action))


def chart(battle: Battle, ship: Ship) -> HelmChart:
    def sounding(band: int) -> Sounding:
        there = evolve(ship, band=band)
        ours, theirs = shots.exchange(evolve(battle, ships=battle.ships | {ship.id: there}), there)
        return Sounding(band, shots.heaviest(ours), shots.heaviest(theirs))

    return HelmChart(tuple(map(sounding, range(1, BANDS + 1))))


def _schematic(battle: Battle, ship: Ship, exact: bool, bearing: list[int]) -> Schematic:
    def system(key: str) -> SystemView:
        at, made = weapon_index(key), ship.conditions.get(key)
        arc = ARCS[key in _ASTERN] if at is None else ship.spec.weapons[at].arc
        progress = f"{made}/{battle.rules.escape_successes}" if made else ""
        return SystemView(key, system_of(ship, key), arc, made is not None, progress, at in bearing)

    tracks = {track: Track(ship.boxes[track], most) for track, most in ship.spec.boxes.items()}
    return Schematic(ship.name, tracks if exact else {}, tuple(map(system, ship.spec.systems)))


def _target(battle: Battle, ship: Ship, enemy: Ship, exact: bool) -> Schematic:
    drawn = _schematic(battle, enemy, exact, weapons.bearing_on(battle, enemy, ship))
    if damage.shields_down(battle, enemy):
        down = {arc: Track(0, enemy.spec.boxes[arc]) for arc in ARCS if exact}
        drawn = evolve(drawn, tracks=drawn.tracks | down)
    return evolve(drawn, range=geometry.distance(ship, enemy), facing=geometry.arc_hit(ship, enemy))


def _readings(battle: Battle, ship: Ship, enemy: Ship) -> Iterator[str]:
    if enemy.last_seen:
        yield "Cloaked: this is as last seen"
    if lock := ship.scans.get(enemy.id):
        yield f"Scanned: +{dice_count(lock.dice)} for you"
    if lock := enemy.scans.get(ship.id):
        yield f"It has scanned you: +{lock.dice}"
    if marks.blocking(battle, ship, "condition", enemy.id):
        yield "Its hits will knock nothing out"
    if initiative.predicted_enemy(ship) == enemy.id:
        yield "Its next trade is predicted"
    if battle.phase == "action":
        yield "It has yet to fire" if enemy.id in battle.queue else "It has had its Action"


def _scope(battle: Battle, ship: Ship, enemy: Ship) -> Scope:
    harm = {shot.at: shot.damage for shot in shots.between(battle, [(enemy, ship)])}
    ready, arcs = weapons.ready(battle, enemy), geometry.arcs_bearing(enemy, ship)

    def idle(at: int, arc: str) -> str:
        if at in ready:
            return "blocked" if arc in arcs else arc
        return "out" if weapons.has_shots(enemy, at) else "empty"

    guns = (
        Gun(each.name, each.near, each.far, harm.get(at), idle(at, each.arc))
        for at, each in enumerate(enemy.spec.weapons)
    )
    readings = tuple(_readings(battle, ship, enemy))
    return Scope(enemy.name, geometry.distance(ship, enemy), tuple(guns), readings)


def answer(enemy: Ship, last: Hailed | None, turn: int) -> tuple[str, str]:
    """The occasion of a captain's words after that Hail, and the words."""
    yielded = enemy.status == "surrendered"
    occasion = voices.occasion_of(last, surrendered=yielded) if last else "greeting"
    return occasion, voices.said(enemy.crew.lines, "channel", occasion, turn if last else 0)


def _channel(battle: Battle, enemy: Ship, exact: bool, last: tuple[Hailed | None, int]) -> Channel:
    mood, words = answer(enemy, *last)
    demand = "Will never surrender" if enemy.morale is None else "Will hear a demand"
    if enemy.morale is not None and hail.why_not_demand(enemy):
        demand = f"Will talk at Structure {enemy.spec.structure // 2}"
    return Channel(
        name=enemy.name,
        captain=crew.name(enemy, crew.holder(enemy, "captain")),
        words=words,
        mood=mood,
        nerve=max(0, rolls.size(hail.resistance(battle, enemy))),
        morale=enemy.morale,
        demand=demand if exact else "Morale unknown",
        speech_dice=len(enemy.speech_next),
    )


def instruments_of(
    battle: Battle, ship: Ship, veils: Mapping[str, str], hails: Mapping[str, tuple[Hailed, int]]
) -> Instruments:
    """By station, and by role. `hails` has the last Hail to each ship, with its turn."""
    enemies = battle.enemies(ship)
    by_station: Instruments = {
        "captain": {"": _plot(battle, ship, veils)},
        "helm": {"": chart(battle, ship)},
        "tactical": {e.id: _target(battle, ship, e, e.id not in veils) for e in enemies},
        "engineering": {"": _schematic(battle, ship, True, [])},
        "science": {e.id: _scope(battle, ship, e) for e in enemies},
        "comms": {
            e.id: _channel(battle, e, e.id not in veils, hails.get(e.id, (None, 0)))
            for e in enemies
        },
    }
    # An officer with no station has the ship's schematic.
    spare = dict.fromkeys(ship.officers, by_station["engineering"])
    return spare | by_station
