"""Damage, both ways: armour, guards, a warrior's evasion, and the foes' Morale."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge.core.records import Event

from . import records as f
from .checks import expected, scaled, weapon
from .ground import Beat, Ground, Incoming
from .specs import UNARMOURED, DamageDice
from .troopers import Trooper

COVER = 2
Faces = tuple[int, ...]


class Soak(NamedTuple):
    """How a hit splits: the hit points lost, the damage stopped, and the armour worn away."""

    lost: int
    stopped: int
    worn: int


def soak(officer: Trooper, damage: int) -> Soak:
    """Split damage among cover, which goes first, armour and the officer (rule 6)."""
    through = max(0, damage - COVER * officer.in_cover)
    stopped = min(through, UNARMOURED - officer.kit.armour_class) if officer.armour else 0
    worn = max(0, stopped - officer.modifiers["dexterity"]) if stopped else 0
    return Soak(through - stopped, damage - through + stopped, min(worn, officer.armour))


def threat(officer: Trooper, dice: DamageDice) -> float:
    """Return the hit points that an attack with these dice costs an officer on average."""
    return expected(dice, lambda damage: soak(officer, damage).lost)


def hurt(officer: Trooper, taken: Soak, log: list[Event]) -> None:
    """Take a hit from an officer's hit points and armour, and log it."""
    officer.health = max(0, officer.health - taken.lost)
    officer.armour -= taken.worn
    log.append(f.TrooperHit(officer.name, taken.lost, officer.health, taken.stopped, taken.worn))


def _hit_foe(
    ground: Ground, who: int, at: int, faces: Faces, damage: int, log: list[Event]
) -> None:
    """Take an officer's damage from a foe. A mount that falls unseats its rider."""
    foe = ground.foes[at]
    rider = ground.rider_of(foe)
    foe.health = max(0, foe.health - damage)
    log.append(f.FoeHit(ground.team[who].name, foe.name, faces, damage, foe.health))
    if rider and not foe.health:
        log.append(f.Unseated(rider.name, foe.name))


def damage_dice(ground: Ground, beat: Beat) -> list[DamageDice]:
    """Return the dice for the damage of an officer's attack."""
    return [weapon(ground.team[beat.who], beat.deed)]


def damage_rolled(ground: Ground, beat: Beat, faces: Faces, log: list[Event]) -> None:
    """Deal an officer's rolled damage to the foe."""
    damage = scaled(sum(faces) + damage_dice(ground, beat)[0].bonus, beat.halves)
    _hit_foe(ground, beat.who, beat.target, faces, damage, log)


def danger_rolled(ground: Ground, beat: Beat, faces: Faces, log: list[Event]) -> None:
    """Deal the rolled damage of the scene's danger to an officer. Armour does not help."""
    officer = ground.team[beat.who]
    damage = scaled(sum(faces) + ground.danger.damage.bonus, beat.halves)
    log.append(f.Threatened(ground.danger.name, officer.name, faces, damage))
    hurt(officer, Soak(damage, 0, 0), log)


def attack_dice(ground: Ground, beat: Beat) -> list[DamageDice]:
    """Return the dice for the damage of a foe's attack, and of its hug if it makes one."""
    kind = ground.foes[beat.target].kind
    return [kind.damage, kind.hug] if kind.hug and beat.deed == "hug" else [kind.damage]


def _protects(ground: Ground, who: int, blow: Incoming) -> bool:
    """Whether an officer's Defend covers this attack: on themself, or on the team or ward
    guarded.
    """
    officer, on_them = ground.team[who], blow.ward == f.NOBODY and blow.victim == who
    return bool(officer.guard) and (on_them or officer.ward == blow.ward)


def attack_rolled(ground: Ground, beat: Beat, faces: Faces, log: list[Event]) -> None:
    """Announce a foe's rolled attack, and queue each guard's options before it lands."""
    damage = scaled(sum(faces) + sum(dice.bonus for dice in attack_dice(ground, beat)))
    blow = ground.blow = Incoming(beat.target, beat.who, damage, ward=beat.ward)
    foe = ground.foes[beat.target]
    log.append(f.Threatened(foe.name, ground.name_under(blow), faces, damage, beat.deed == "hug"))
    guards = (Beat("guard", at) for at in ground.standing if _protects(ground, at, blow))
    ground.then(*guards, Beat("land", beat.who))


def guard_options(ground: Ground, beat: Beat) -> Iterator[f.Opt]:
    """Yield the options of a guarding officer (rule 3). One Defend gives each at most once."""
    blow, officer = ground.blow, ground.team[beat.who]
    assert blow is not None
    options = [] if blow.halved else [f.Opt("halve")]
    if blow.victim != beat.who or blow.ward != f.NOBODY:
        options.append(f.Opt("step_in"))
    if ground.foes[blow.foe].standing:
        options.append(f.Opt("riposte"))
        options += [f.Opt("opening", at) for at in ground.standing if at != beat.who]
    yield from (each for each in options if each.option not in officer.guarded)
    yield f.Opt("wait")


def guard(ground: Ground, beat: Beat, order: f.Opt, log: list[Event]) -> None:
    """Apply the option that a guarding officer takes against an attack."""
    blow, officer = ground.blow, ground.team[beat.who]
    assert blow is not None
    if order.option == "wait":
        return
    officer.guard -= 1
    officer.guarded.append(order.option)
    other = ground.team[order.ally].name if order.option == "opening" else ground.name_under(blow)
    log.append(f.Opted(officer.name, order.option, other))
    if order.option == "halve":
        blow.damage, blow.halved = scaled(blow.damage, 1), True
    elif order.option == "step_in":
        blow.victim, blow.ward = beat.who, f.NOBODY
    elif order.option == "opening":
        ground.team[order.ally].openings.append(blow.foe)
    else:
        _hit_foe(ground, beat.who, blow.foe, (), officer.level, log)
    if officer.guard:
        ground.then(beat)


def land(ground: Ground, log: list[Event]) -> None:
    """Land an attack after the guards' options, first offering a warrior the chance to evade."""
    assert ground.blow is not None
    officer = ground.team[ground.blow.victim]
    if ground.blow.ward != f.NOBODY:
        ward = ground.wards[ground.blow.ward]
        ward.health, ground.blow = max(0, ward.health - ground.blow.damage), None
        log.append(f.WardHit(ward.kind.name, ward.health))
    elif officer.health and officer.can("evade") and soak(officer, ground.blow.damage).lost:
        ground.then(Beat("evade", ground.blow.victim))
    else:
        evade(ground, Beat("evade", ground.blow.victim), f.Opt("take"), log)


def evade(ground: Ground, beat: Beat, order: f.Opt, log: list[Event]) -> None:
    """Let a warrior evade the attack, or else have the officer take it."""
    blow, officer = ground.blow, ground.team[beat.who]
    assert blow is not None
    ground.blow = None
    if order.option == "evade":
        officer.knack_ready = False
        log.append(f.Opted(officer.name, order.option))
    else:
        hurt(officer, soak(officer, blow.damage), log)


def morale_is_due(ground: Ground) -> bool:
    """Whether half the foes have fallen, and one has since Morale was last rolled."""
    fallen = sum(not foe.health for foe in ground.foes)
    return fallen > ground.mourned and 2 * fallen >= len(ground.foes)


def morale_rolled(ground: Ground, beat: Beat, faces: Faces, log: list[Event]) -> None:
    """Make the foes whose Morale is lower than the roll flee."""
    ground.mourned = sum(not foe.health for foe in ground.foes)
    broken = [foe for foe in ground.foes if foe.standing and sum(faces) > ground.morale_of(foe)]
    for foe in broken:
        foe.fled = True
    log.append(f.NerveTested(faces, tuple(foe.name for foe in broken)))
