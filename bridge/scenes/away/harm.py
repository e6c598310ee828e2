"""Damage, both ways: armour, guards, a warrior's evasion, and the foes' Morale."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge.core.records import Event

from . import records as f
from .checks import expected, scaled, weapon
from .officers import AwayOfficer
from .specs import UNARMOURED, DamageDice
from .state import IncomingAttack, MissionState, PendingStep

COVER = 2
Faces = tuple[int, ...]


class DamageSplit(NamedTuple):
    """How a hit splits: the hit points lost, the damage stopped, and the armour worn away."""

    lost: int
    stopped: int
    worn: int


def split_damage(officer: AwayOfficer, damage: int) -> DamageSplit:
    """Split damage among cover, which goes first, armour and the officer (rule 6)."""
    through = max(0, damage - COVER * officer.in_cover)
    stopped = min(through, UNARMOURED - officer.kit.armour_class) if officer.armour else 0
    worn = max(0, stopped - officer.modifiers["dexterity"]) if stopped else 0
    return DamageSplit(through - stopped, damage - through + stopped, min(worn, officer.armour))


def average_loss(officer: AwayOfficer, dice: DamageDice) -> float:
    """Return the hit points that an attack with these dice costs an officer on average."""
    return expected(dice, lambda damage: split_damage(officer, damage).lost)


def hurt(officer: AwayOfficer, taken: DamageSplit, log: list[Event]) -> None:
    """Take a hit from an officer's hit points and armour, and log it."""
    officer.health = max(0, officer.health - taken.lost)
    officer.armour -= taken.worn
    log.append(f.OfficerHit(officer.name, taken.lost, officer.health, taken.stopped, taken.worn))


def _hit_foe(
    state: MissionState, who: int, at: int, faces: Faces, damage: int, log: list[Event]
) -> None:
    """Take an officer's damage from a foe. A mount that falls unseats its rider."""
    foe = state.foes[at]
    rider = state.rider_of(foe)
    foe.health = max(0, foe.health - damage)
    log.append(f.FoeHit(state.team[who].name, foe.name, faces, damage, foe.health))
    if rider and not foe.health:
        log.append(f.Unseated(rider.name, foe.name))


def damage_dice(state: MissionState, step: PendingStep) -> list[DamageDice]:
    """Return the dice for the damage of an officer's attack."""
    return [weapon(state.team[step.who], step.deed)]


def damage_rolled(state: MissionState, step: PendingStep, faces: Faces, log: list[Event]) -> None:
    """Deal an officer's rolled damage to the foe."""
    damage = scaled(sum(faces) + damage_dice(state, step)[0].bonus, step.halves)
    _hit_foe(state, step.who, step.target, faces, damage, log)


def danger_rolled(state: MissionState, step: PendingStep, faces: Faces, log: list[Event]) -> None:
    """Deal the rolled damage of the scene's danger to an officer. Armour does not help."""
    officer = state.team[step.who]
    damage = scaled(sum(faces) + state.danger.damage.bonus, step.halves)
    log.append(f.Threatened(state.danger.name, officer.name, faces, damage))
    hurt(officer, DamageSplit(damage, 0, 0), log)


def attack_dice(state: MissionState, step: PendingStep) -> list[DamageDice]:
    """Return the dice for the damage of a foe's attack, and of its hug if it makes one."""
    kind = state.foes[step.target].kind
    return [kind.damage, kind.hug] if kind.hug and step.deed == "hug" else [kind.damage]


def _protects(state: MissionState, who: int, blow: IncomingAttack) -> bool:
    """Whether an officer's Defend covers this attack on themself, the team or their ward."""
    officer, on_them = state.team[who], blow.ward == f.NOBODY and blow.victim == who
    return bool(officer.guard) and (on_them or officer.ward == blow.ward)


def attack_rolled(state: MissionState, step: PendingStep, faces: Faces, log: list[Event]) -> None:
    """Announce a foe's rolled attack, and queue each guard's options before it lands."""
    damage = scaled(sum(faces) + sum(dice.bonus for dice in attack_dice(state, step)))
    blow = state.blow = IncomingAttack(step.target, step.who, damage, ward=step.ward)
    foe = state.foes[step.target]
    log.append(f.Threatened(foe.name, state.target_name(blow), faces, damage, step.deed == "hug"))
    guards = (PendingStep("guard", at) for at in state.standing if _protects(state, at, blow))
    state.queue(*guards, PendingStep("land", step.who))


def guard_options(state: MissionState, step: PendingStep) -> Iterator[f.TakeOption]:
    """Yield the options of a guarding officer (rule 3). One Defend gives each at most once."""
    blow, officer = state.blow, state.team[step.who]
    assert blow is not None
    options = [] if blow.halved else [f.TakeOption("halve")]
    if blow.victim != step.who or blow.ward != f.NOBODY:
        options.append(f.TakeOption("step_in"))
    if state.foes[blow.foe].standing:
        options.append(f.TakeOption("riposte"))
        options += [f.TakeOption("opening", at) for at in state.standing if at != step.who]
    yield from (each for each in options if each.option not in officer.guarded)
    yield f.TakeOption("wait")


def guard(state: MissionState, step: PendingStep, order: f.TakeOption, log: list[Event]) -> None:
    """Apply the option that a guarding officer takes against an attack."""
    blow, officer = state.blow, state.team[step.who]
    assert blow is not None
    if order.option == "wait":
        return
    officer.guard -= 1
    officer.guarded.append(order.option)
    other = state.team[order.ally].name if order.option == "opening" else state.target_name(blow)
    log.append(f.OptionTaken(officer.name, order.option, other))
    if order.option == "halve":
        blow.damage, blow.halved = scaled(blow.damage, 1), True
    elif order.option == "step_in":
        blow.victim, blow.ward = step.who, f.NOBODY
    elif order.option == "opening":
        state.team[order.ally].openings.append(blow.foe)
    else:
        _hit_foe(state, step.who, blow.foe, (), officer.level, log)
    if officer.guard:
        state.queue(step)


def land(state: MissionState, log: list[Event]) -> None:
    """Land an attack after the guards' options, first offering a warrior the chance to evade."""
    assert state.blow is not None
    officer = state.team[state.blow.victim]
    if state.blow.ward != f.NOBODY:
        ward = state.wards[state.blow.ward]
        ward.health, state.blow = max(0, ward.health - state.blow.damage), None
        log.append(f.WardHit(ward.kind.name, ward.health))
    elif officer.health and officer.can("evade") and split_damage(officer, state.blow.damage).lost:
        state.queue(PendingStep("evade", state.blow.victim))
    else:
        evade(state, PendingStep("evade", state.blow.victim), f.TakeOption("take"), log)


def evade(state: MissionState, step: PendingStep, order: f.TakeOption, log: list[Event]) -> None:
    """Let a warrior evade the attack, or else have the officer take it."""
    blow, officer = state.blow, state.team[step.who]
    assert blow is not None
    state.blow = None
    if order.option == "evade":
        officer.knack_ready = False
        log.append(f.OptionTaken(officer.name, order.option))
    else:
        hurt(officer, split_damage(officer, blow.damage), log)


def is_morale_due(state: MissionState) -> bool:
    """Whether half the foes have fallen, and one has since Morale was last rolled."""
    fallen = sum(not foe.health for foe in state.foes)
    return fallen > state.mourned and 2 * fallen >= len(state.foes)


def morale_rolled(state: MissionState, step: PendingStep, faces: Faces, log: list[Event]) -> None:
    """Make the foes whose Morale is lower than the roll flee."""
    state.mourned = sum(not foe.health for foe in state.foes)
    broken = [foe for foe in state.foes if foe.standing and sum(faces) > state.morale_of(foe)]
    for foe in broken:
        foe.fled = True
    log.append(f.MoraleRolled(faces, tuple(foe.name for foe in broken)))
