"""What the actions that change a ship do. `actions.py` has their table."""

from attrs import evolve

from bridge.battle.events import Turned
from bridge.battle.state import Battle, Ship
from bridge.battle.trigger_events import Affected
from bridge.battle.triggers import Action
from bridge.core import limits
from bridge.core.terms import ARCS, BANDS, STANCES, as_term, weapon_system

from . import conditions, courage, crew, damage, endings, geometry, stats, terrain
from .action_kind import Doing


def _clamped(amount: int, now: int, most: int) -> int:
    """Return as much of a change as keeps a figure from 0 to `most`."""
    return max(-now, min(amount, max(0, most - now)))


def tell(doing: Doing, amount: int = 0) -> None:
    """Log that an action has changed its ship by this much, in the action's own words."""
    action = doing.action
    done = Action(action.kind, amount, action.text, details=action.details)
    doing.log.append(Affected(doing.ship.id, done))


def deal_damage(doing: Doing) -> None:
    """Damage a ship as an effect does or, if the action names a system to hit, as a shot does."""
    battle, action, _, log, _ = doing
    ship = doing.ship
    arc = as_term(action.detail("arc") or damage.weaker_arc(ship), ARCS)
    if aim := action.detail("shot"):
        system = ship.spec.system_called(aim) or "hull"
        damage.strike(battle, ship, action.amount, arc, system, "", log, cause=doing.cause)
    else:
        damage.deal_effect_damage(battle, ship, action.amount, arc, doing.cause, log)


def structure_change(battle: Battle, ship: Ship, action: Action) -> int:
    return _clamped(action.amount, ship.structure, ship.spec.structure)


def change_structure(doing: Doing) -> None:
    """Add Structure, or take it past the shields."""
    ship = doing.ship
    if change := structure_change(doing.battle, ship, doing.action):
        ship.boxes["structure"] += change
        tell(doing, change)
        if not ship.structure:
            damage.wreck(doing.battle, ship, "hull", doing.log)


def _shield_changes(ship: Ship, action: Action) -> dict[str, int]:
    """Return the change to each shield that an action names, or else to both."""
    arcs = (arc for arc in ARCS if action.detail("arc") in ("", arc))
    return {arc: _clamped(action.amount, ship.boxes[arc], ship.spec.boxes[arc]) for arc in arcs}


def shields_change(battle: Battle, ship: Ship, action: Action) -> int:
    return sum(_shield_changes(ship, action).values())


def change_shields(doing: Doing) -> None:
    for arc, change in _shield_changes(doing.ship, doing.action).items():
        if change:
            doing.ship.boxes[arc] += change
            tell(doing._replace(action=evolve(doing.action, details=(("arc", arc),))), change)


def maneuvers_change(battle: Battle, ship: Ship, action: Action) -> int:
    return 0 if ship.is_object else _clamped(action.amount, ship.maneuvers, limits.BOXES)


def change_maneuvers(doing: Doing) -> None:
    if change := maneuvers_change(doing.battle, doing.ship, doing.action):
        doing.ship.maneuvers += change
        tell(doing, change)


def _next_speech_dice(battle: Battle, ship: Ship) -> str:
    """Return the field with the Speech dice that a ship will next be able to spend."""
    # A Speech is most often the Action's last order, so dice that come after it go with its own.
    is_done = ship.tally.crew_done or ship.tally.speeches
    too_late = is_done and battle.ending < endings.STEPS_OF_A_TURNS_END
    return "speech_next" if too_late else "speech_dice"


def speech_dice_change(battle: Battle, ship: Ship, action: Action) -> int:
    held = len(getattr(ship, _next_speech_dice(battle, ship)))
    return 0 if ship.is_object else _clamped(action.amount, held, stats.MOST_DICE)


def change_speech_dice(doing: Doing) -> None:
    """Give or take Speech dice. Any that are given count as the captain's."""
    ship, which = doing.ship, _next_speech_dice(doing.battle, doing.ship)
    if change := speech_dice_change(doing.battle, ship, doing.action):
        held = getattr(ship, which)
        setattr(
            ship, which, (*held, *[crew.holder(ship, "captain")] * change)[: len(held) + change]
        )
        tell(doing, change)


def _courage_changes(battle: Battle, ship: Ship, action: Action) -> dict[str, int]:
    """Return the change for the officer at the action's station, or else for every officer."""
    station = action.detail("station")
    keys = [crew.holder(ship, station)] if station and ship.officers else ship.officers
    most = courage.most(battle, ship)
    able = (key for key in keys if ship.officers[key].health)
    return {key: _clamped(action.amount, ship.officers[key].courage, most) for key in able}


def courage_change(battle: Battle, ship: Ship, action: Action) -> int:
    return sum(_courage_changes(battle, ship, action).values())


def change_courage(doing: Doing) -> None:
    changes = _courage_changes(doing.battle, doing.ship, doing.action)
    for key, change in changes.items():
        doing.ship.officers[key].courage += change
    if most := max(changes.values(), key=abs, default=0):
        tell(doing, most)


def _salvo_changes(ship: Ship, action: Action) -> dict[int, int]:
    """Return the change for the missile that the action names, or else for every missile."""
    named = action.detail("weapon")
    return {
        at: _clamped(action.amount, ship.salvos[at], weapon.salvos)
        for at, weapon in enumerate(ship.spec.weapons)
        if not named or ship.spec.system_called(named) == weapon_system(at)
    }


def salvos_change(battle: Battle, ship: Ship, action: Action) -> int:
    return sum(_salvo_changes(ship, action).values())


def change_salvos(doing: Doing) -> None:
    for at, change in _salvo_changes(doing.ship, doing.action).items():
        if change:
            doing.ship.salvos[at] += change
            named = evolve(doing.action, details=(("weapon", doing.ship.spec.weapons[at].name),))
            tell(doing._replace(action=named), change)


def morale_change(battle: Battle, ship: Ship, action: Action) -> int:
    return 0 if ship.is_object else _clamped(action.amount, ship.morale or 0, limits.BOXES)


def change_morale(doing: Doing) -> None:
    """Change a ship's Morale. One that had none now has some, and one that loses all gives up."""
    ship = doing.ship
    if change := morale_change(doing.battle, ship, doing.action):
        ship.morale = (ship.morale or 0) + change
        tell(doing, change)
        if not ship.morale:
            endings.put_out(ship, "surrendered", doing.log)


def newly_out(battle: Battle, ship: Ship, action: Action) -> int:
    """Return 1 if the action would knock out a system that is working, or else 0."""
    system = "" if ship.is_object else ship.spec.system_called(action.text)
    works = bool(system) and system not in ship.conditions
    return int(works and not conditions.hardening_of(ship, system))


def inflict(doing: Doing) -> None:
    system = doing.ship.spec.system_called(doing.action.text)
    if system and not doing.ship.is_object:
        conditions.inflict(doing.battle, doing.ship, system, "trigger", doing.log)


def _to_clear(ship: Ship, word: str) -> list[str]:
    """List the Conditions that a system's name means, or for "all" every one."""
    return [
        each for each in ship.conditions if word == "all" or each == ship.spec.system_called(word)
    ]


def conditions_cleared(battle: Battle, ship: Ship, action: Action) -> int:
    return len(_to_clear(ship, action.text))


def clear(doing: Doing) -> None:
    for system in _to_clear(doing.ship, doing.action.text):
        del doing.ship.conditions[system]
        tell(doing._replace(action=evolve(doing.action, text=system)))


def move(doing: Doing) -> None:
    """Move a ship to the right or, if the action names another ship, toward it."""
    battle, action, firing, log, _ = doing
    toward = BANDS + 1
    if word := action.detail("toward"):
        goal = battle.ships.get({"self": firing.own, "other": firing.other}.get(word, word))
        if goal is None or goal.status in ("hidden", "removed"):
            return
        toward = (goal.last_seen or goal).band
    terrain.draw(battle, doing.ship, toward, action.amount, doing.cause, log)


def move_to(doing: Doing) -> None:
    """Put a ship in a band, without its passing through those between."""
    battle, action, _, log, _ = doing
    if doing.ship.band != action.amount:
        terrain.enter(battle, doing.ship, action.amount, "", doing.cause, log)


def turn_around(doing: Doing) -> None:
    ship = doing.ship
    if not ship.spec.immobile:
        ship.facing = geometry.opposite_facing(ship.facing)
        doing.log.append(Turned(ship.id, ship.id, ship.facing))


def set_stance(doing: Doing) -> None:
    """Set how an AI fights the ship, which also ends any run that it was making."""
    doing.ship.stance, doing.ship.recalled = as_term(doing.action.text, STANCES), False
    tell(doing)


def flee(doing: Doing) -> None:
    if not (doing.ship.is_object or doing.ship.recalled):
        doing.ship.recalled = True
        tell(doing)


def withdraw(doing: Doing) -> None:
    endings.put_out(doing.ship, "withdrawn", doing.log)


def surrender(doing: Doing) -> None:
    if not doing.ship.is_object:
        endings.put_out(doing.ship, "surrendered", doing.log)
