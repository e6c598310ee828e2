"""The moment that a trigger waits for, in words."""

from bridge.battle.rules.moments import MOMENTS, TIMED
from bridge.battle.triggers import Span, Trigger, span_text
from bridge.core import limits

from .cast import ANY_SHIP, Cast, named_system_text
from .line import count

_WATCHED = {"enemy": "an enemy", "ally": "an ally", "any": "another ship"}
_STAND_INS = {"weapon": "a weapon", "system": "a system", "task": "a task"}
_HAIL_WORDS = {
    ("hails", "won"): "{ship} wins a Hail against {other}",
    ("hails", "lost"): "{ship} loses a Hail against {other}",
    ("hailed", "won"): "{other} wins a Hail against {ship}",
    ("hailed", "lost"): "{other} loses a Hail against {ship}",
}


def turns_text(trigger: Trigger) -> str:
    """Return the turns in which a trigger fires, such as "turn 3" or "a turn from turn 4"."""
    first, last = trigger.turns or (1, limits.LAST_TURN)
    if first == last:
        return f"turn {first}"
    each = {1: "a turn", 2: "every second turn"}.get(trigger.every, f"one turn in {trigger.every}")
    start = f" from turn {first}" if first > 1 or trigger.every > 1 else ""
    return each + start + (f" up to turn {last}" if last < limits.LAST_TURN else "")


def _level_text(level: Span | None) -> str:
    low, high = level or (0, 0)
    return span_text((low, high)) if low else f"{high} or less" if high else "no"


def _who_text(trigger: Trigger, cast: Cast, held: bool) -> str:
    """Return the ship whose moments a trigger waits for."""
    if held:
        return _WATCHED.get(trigger.watches, cast.own)
    return (
        cast.name(trigger.ship)
        if trigger.ship
        else f"a {trigger.side} ship"
        if trigger.side
        else "a ship"
    )


def moment_text(trigger: Trigger, cast: Cast = ANY_SHIP, *, held: bool = True) -> str:
    """Return a clause on the moment that a trigger waits for, such as "Harrow is hit"."""
    ship, other = _who_text(trigger, cast, held), cast.name(trigger.other) or "another ship"
    weapon = (
        f"a {trigger.weapon}"
        if trigger.weapon in ("beam", "missile")
        else trigger.weapon and f"its {named_system_text(trigger.weapon)}"
    )
    named = {
        "weapon": weapon,
        "system": trigger.system and f"its {named_system_text(trigger.system)}",
        "task": trigger.task and f'"{trigger.task}"',
    }
    values = {key: named[key] or stand_in for key, stand_in in _STAND_INS.items()}
    kind, timed = MOMENTS[trigger.when], trigger.when in TIMED
    entered = trigger.bands if trigger.when == "enters" else None
    values |= {
        "turn": turns_text(trigger),
        "band": span_text(entered, "band") if entered else "a band",
    }
    words = _HAIL_WORDS.get((trigger.when, trigger.how))
    text = (words or kind.words).format(
        ship=ship, other=other, level=_level_text(trigger.level), **values
    )
    extras = []
    if timed:
        placed = trigger.bands or trigger.range or trigger.watches or trigger.side
        extras.append(f"for {ship}" if placed else "")
    else:
        extras.append(f"by {other}" if trigger.when == "hit" and trigger.other else "")
        extras.append(f"with {weapon}" if weapon and "{weapon}" not in kind.words else "")
        extras.append(
            f"in {named['system']}" if trigger.system and "{system}" not in kind.words else ""
        )
    extras.append(f"with {count(trigger.maneuvers, 'Maneuver')} or more" * bool(trigger.maneuvers))
    extras.append(f"({trigger.how})" if trigger.how and not words else "")
    if trigger.bands and not entered:
        extras.append(f"in {span_text(trigger.bands, 'band')}")
    if trigger.range:
        of = (
            ""
            if "{other}" in kind.words or trigger.watches
            else f" of {cast.name(trigger.other) or 'an enemy'}"
        )
        extras.append(f"at range {span_text(trigger.range)}{of}")
    if trigger.structure:
        whose = cast.own if held else ship
        extras.append(f"with {whose} at {_level_text(trigger.structure)} Structure")
    if not timed and (trigger.turns or trigger.every > 1):
        extras.append(f"in {turns_text(trigger)}")
    return " ".join(filter(None, (text, *extras)))


def when_text(trigger: Trigger, cast: Cast = ANY_SHIP, *, held: bool = True) -> str:
    """Return when a trigger fires: "when Harrow is hit", or "at the end of each turn"."""
    moment, turns = moment_text(trigger, cast, held=held), turns_text(trigger)
    if trigger.when not in TIMED or turns.startswith("turn "):
        return f"when {moment}"
    rest = moment.removeprefix(MOMENTS[trigger.when].words.format(turn=turns))
    edge = "start" if trigger.when == "turn" else "end"
    return f"at the {edge} of {turns.replace('a turn', 'each turn')}{rest}"
