"""The log's words for the events of a battle."""

from itertools import pairwise

from bridge.battle import events as e
from bridge.core.dice import Pool, Rolled
from bridge.core.terms import NO_SIDE

from .line import (
    Line,
    LineLevel,
    Span,
    dice_count,
    faces,
    line,
    pool_name,
    speech_dice_count,
    success_count,
)
from .names import upper_first
from .outcome import result_text
from .registry import Narration, NarrationContext, add_sentence, narrates
from .story_lines import as_spoken

add_sentence(e.Traded, "{ship} trades no dice, and has {maneuvers:Maneuver/Maneuvers}.", dice=0)
add_sentence(e.Traded, "{ship} trades {dice:die/dice}, and has {maneuvers:Maneuver/Maneuvers}.")
add_sentence(e.Spooled, "{ship}'s warp drive is ready to jump.", "warn", ready=True)
add_sentence(e.Spooled, "{ship} spools its warp drive.", "warn")

add_sentence(e.Missed, "The shot misses.", "dim")
add_sentence(
    e.Struck,
    "{ship} takes {damage} damage, and some gets through its {arc} shield.",
    "warn",
    through=True,
)
add_sentence(
    e.Struck,
    "{ship} takes {damage} damage, and its {arc} shield stops it all.",
    "warn",
    through=False,
)
add_sentence(e.Struck, "{ship} takes {damage} damage on its {arc} arc.", "warn")
add_sentence(
    e.BreachBurned, "{ship}'s breach burns, leaving {structure} Structure.", "bad", cause=""
)
add_sentence(e.BreachBurned, "{ship} loses Structure to {cause}, leaving {structure}.", "bad")
add_sentence(e.Rocked, "{ship} is ROCKED.", "alarm")
add_sentence(e.Fell, "{officer} falls prone.", "warn")
add_sentence(e.OfficerOut, "{officer} is out of the battle.", "alarm")

add_sentence(e.Stood, "{officer} stands up.")
add_sentence(e.Covered, "{officer} covers the {station} station.")
add_sentence(
    e.ConditionWorked,
    "{officer} works on the breach, and has {progress} of the {needed} successes needed.",
    system="hull",
)
add_sentence(
    e.ConditionWorked,
    "{officer} works on the {system}, and has {progress} of the {needed} successes needed.",
)
add_sentence(e.ConditionCleared, "{officer} seals the breach.", "good", system="hull")
add_sentence(e.ConditionCleared, "{officer} restores the {system}.", "good")
add_sentence(e.Repaired, "{officer} fails to repair the {track}.", "dim", boxes=0)
add_sentence(e.Repaired, "{officer} repairs {boxes:box/boxes} of {track}.", "good")
add_sentence(e.Scanned, "{officer} scans {target}, but learns nothing.", "dim", dice=0)
add_sentence(
    e.Scanned, "{officer} scans {target}, adding {dice:die/dice} to the next shot.", "good"
)
add_sentence(e.Improvised, '{officer} tries "{text}", and gets {successes:success/successes}.')

add_sentence(e.Recharged, "{ship} recharges {boxes:box/boxes} of {arc} shield.", "good")
add_sentence(
    e.SpeechDiceExpired, "{ship} loses {dice:unspent Speech die/unspent Speech dice}.", "dim"
)
add_sentence(e.CourageSpent, "{officer} has a Flash of Insight.", "courage", use="insight")
add_sentence(e.CourageSpent, "{officer} gets a Lucky Break.", "courage", use="lucky_break")
add_sentence(e.CourageSpent, "{officer} makes a Spirited Defense.", "courage", use="defense")
add_sentence(e.CourageSpent, "{officer} spends Courage to stand up.", "courage", use="stand")
add_sentence(
    e.CourageSpent, "{officer} spends Courage to work on a Condition.", "courage", use="escape"
)
add_sentence(e.CourageSpent, '{officer} calls on the Aspect "{text}".', "courage")


@narrates(e.BattleBegan)
def _narrate_battle_began(context: NarrationContext, event: e.BattleBegan) -> Narration:
    context.statuses.clear()
    texts = event.briefing.expandtabs(4).splitlines()
    return [line(text, "dim", "story") for text in texts if text]


@narrates(e.TurnBegan)
def _narrate_turn_began(context: NarrationContext, event: e.TurnBegan) -> Narration:
    context.turn = event.turn
    return line(f"Turn {event.turn}", "title", "turn")


@narrates(e.PhaseBegan)
def _narrate_phase_began(context: NarrationContext, event: e.PhaseBegan) -> Narration:
    return line(f"{context.names[event.ship]}: {event.phase.title()}", "accent", "phase")


@narrates(e.ShipEntered)
def _narrate_ship_entered(context: NarrationContext, event: e.ShipEntered) -> Narration:
    context.ships[event.ship], context.names[event.ship] = event, event.name
    context.statuses[event.ship] = "active"
    verb = "appears in" if context.turn else "is in"
    what = event.class_name if event.side == NO_SIDE else f"{event.side}, {event.class_name}"
    facing = f", facing {event.facing}" if event.officers else ""
    return line(
        f"{event.name} ({what}) {verb} band {event.band}{facing}.",
        "warn" if context.turn else "",
        "" if context.turn else "detail",
    )


@narrates(e.TradeSealed)
def _narrate_trade_sealed(context: NarrationContext, event: e.TradeSealed) -> Narration:
    return None


# What a whole ship's roll is for, by its kind.
_SHIPS_ROLLS = {
    "initiative": " for Initiative",
    "rolloff": " to break a tie",
    "scatter": " for scatter",
}


def roller_name(context: NarrationContext, pool: Pool) -> str:
    """Return who rolls a pool: an officer, a whole ship or an intruder."""
    if pool.kind == "intruder":
        return f"An intruder aboard {context.names[pool.owner]}"
    if pool.kind in _SHIPS_ROLLS:
        return context.names[pool.owner]
    return context.officer(pool.owner, pool.officer)


@narrates(Rolled)
def _narrate_rolled(context: NarrationContext, event: Rolled) -> Narration:
    pool, context.last_faces = event.pool, event.faces
    who = roller_name(context, pool)
    purpose = " to resist" if pool.kind == "resist" else _SHIPS_ROLLS.get(pool.kind, "")
    spans = [Span(f"{who} rolls {pool_name(pool)}{purpose}: ", "dim"), *faces(event)]
    if pool.sides is None:
        successes = success_count(event.successes)
        spans.append(Span(f" = {successes}" if event.faces else successes, "strong"))
        if event.exceptional or event.dramatic_failure:
            remark = "exceptional" if event.exceptional else "a dramatic failure"
            spans.append(Span(f", {remark}", "good" if event.exceptional else "bad"))
    return Line(tuple(spans), "dice")


def tie_break(lower: e.InitiativePlace, higher: e.InitiativePlace) -> str | None:
    """Return what decided a tie in Initiative between two ships, or None if they did not tie."""
    if lower.rank > higher.rank:
        return "the GM's ruling"
    if lower.successes != higher.successes:
        return None
    if lower.pool != higher.pool:
        return f"the larger pool, {dice_count(higher.pool)} to {lower.pool}"
    rolls = zip(higher.rolloffs, lower.rolloffs, strict=False)
    return next((f"the roll-off, {a} to {b}" for a, b in rolls if a != b), None)


@narrates(e.OrderSet)
def _narrate_order_set(context: NarrationContext, event: e.OrderSet) -> Narration:
    names = context.names
    lines = [
        line(f"{names[higher.ship]} wins the tie with {names[lower.ship]} by {why}.", "dim", "dice")
        for lower, higher in pairwise(event.places)
        if (why := tie_break(lower, higher))
    ]
    order = ", then ".join(context.names[place.ship] for place in event.places)
    return [*lines, line(f"Order of movement: {order}.", "strong")] if order else lines


@narrates(e.Moved)
def _narrate_moved(context: NarrationContext, event: e.Moved) -> Narration:
    ship = context.names[event.ship]
    if not event.by and event.cause in ("", ship):
        return line(f"{ship} moves to band {event.band}.", "warn")
    if event.cause:
        return line(f"{ship} is moved to band {event.band} by {event.cause}.", "warn")
    verb = "moves" if event.by == event.ship else f"forces {context.names[event.ship]}"
    return line(f"{context.names[event.by]} {verb} to band {event.band}.")


@narrates(e.Turned)
def _narrate_turned(context: NarrationContext, event: e.Turned) -> Narration:
    whom = "" if event.by == event.ship else f" {context.names[event.ship]}"
    return line(f"{context.names[event.by]} turns{whom} to face {event.facing}.")


@narrates(e.Fired)
def _narrate_fired(context: NarrationContext, event: e.Fired) -> Narration:
    weapon, aim = (
        context.ships[event.ship].weapons[event.weapon],
        context.system(event.target, event.aim),
    )
    return line(
        f"{context.names[event.ship]} fires its {weapon} at {context.names[event.target]}'s {aim}.",
        "strong",
    )


@narrates(e.Hit)
def _narrate_hit(context: NarrationContext, event: e.Hit) -> Narration:
    text = f"{context.names[event.ship]} takes {event.damage} damage"
    if not event.by:
        text += f" from {event.cause or 'a hazard'}"
    shield, stopped = f"Its {event.arc} shield", event.damage - event.through
    if not event.through:
        return line(
            f"{text}. {shield} {'holds' if event.shield else 'stops it, and falls'}.", "warn"
        )
    if not stopped:
        return line(f"{text}. {shield} is down, so it all gets through.", "bad")
    return line(f"{text}. {shield} stops {stopped}, and {event.through} gets through.", "bad")


@narrates(e.ConditionBegan)
def _narrate_condition_began(context: NarrationContext, event: e.ConditionBegan) -> Narration:
    name, system = context.names[event.ship], context.system(event.ship, event.system)
    what = "hull breached" if event.system == "hull" else f"{system} knocked out"
    cause = {"scatter": " by scatter", "overload": " by the overload"}.get(event.cause, "")
    return line(f"{name} has its {what}{' again' if event.again else ''}{cause}.", "bad")


@narrates(e.Hailed)
def _narrate_hailed(context: NarrationContext, event: e.Hailed) -> Narration:
    who, target = context.officer(event.ship, event.officer), context.names[event.target]
    if not event.effect:
        return line(f"{who} hails {target}, to no effect.", "dim")
    if event.weapon is not None:
        weapon = context.ships[event.target].weapons[event.weapon]
        return line(f"{who} taunts {target}, which must fire its {weapon} or lose dice.", "good")
    results = {
        "rattle": f"rattles {target}, whose next shot loses {dice_count(event.effect)}",
        "cut_in": f"cuts in on {target}, which loses up to {speech_dice_count(event.effect)}",
        "surrender": f"demands surrender, and {target} loses {event.effect} Morale",
    }
    return line(f"{who} {results[event.aim]}.", "good")


@narrates(e.Treated)
def _narrate_treated(context: NarrationContext, event: e.Treated) -> Narration:
    who, patient = (context.officer(event.ship, s) for s in (event.officer, event.patient))
    whom = "their own wounds" if event.officer == event.patient else patient
    return line(
        f"{who} treats {whom}, restoring {event.health} Health.", "good" if event.health else "dim"
    )


@narrates(e.Spoke)
def _narrate_spoke(context: NarrationContext, event: e.Spoke) -> Narration:
    words = " ".join(event.text.split("\n")).expandtabs(1).strip()
    is_stock = event.manner == "quick" and not words
    if is_stock:
        salt = f"{context.turn}/{event.ship}/{context.last_faces}"
        words = " ".join(context.phrases.speech(event.officer, event.moment, event.points, salt))
    who = context.officer(event.ship, event.officer)
    earned = line(f"{who}'s Speech earns {dice_count(event.points)} for next turn.", "good")
    level: LineLevel = "detail" if is_stock else ""
    said = as_spoken(words) if event.manner == "quick" else f'"{words}"'
    return [line(said, "speech", level), earned] if words else earned


@narrates(e.SpeechDiceUsed)
def _narrate_speech_dice_used(context: NarrationContext, event: e.SpeechDiceUsed) -> Narration:
    speaker, officer = (context.officer(event.ship, s) for s in (event.speaker, event.officer))
    verb = "uses" if event.speaker == event.officer else f"hands {officer}"
    return line(f"{speaker} {verb} {speech_dice_count(event.dice)}.", "dim")


def courage_regained(who: str, source: str, text: str, points: int) -> Narration:
    """The line for an officer who regains Courage, in a battle or in any other scene."""
    why = f'is hindered by "{text}"' if source == "aspect" else None
    why = why or f"fulfils the {source.title()} {text}".rstrip()
    return line(f"{who} {why}, and regains {points} Courage.", "courage")


@narrates(e.CourageRegained)
def _narrate_courage_regained(context: NarrationContext, event: e.CourageRegained) -> Narration:
    who = context.officer(event.ship, event.officer)
    return courage_regained(who, event.source, event.text, event.points)


@narrates(e.ClueFound)
def _narrate_clue_found(context: NarrationContext, event: e.ClueFound) -> Narration:
    return line(f"Clue: {' '.join(event.text.split())}", "accent")


@narrates(e.Boarded)
def _narrate_boarded(context: NarrationContext, event: e.Boarded) -> Narration:
    context.intruders[event.ship, event.intruder] = event.name
    return line(f"Intruder aboard {context.names[event.ship]}: {event.name}.", "alarm")


def _blow_line(attacker: str, victim: str, damage: int, health: int, tone: str) -> Line:
    """Return the line for one blow in a fight between an officer and an intruder."""
    if not damage:
        return line(f"{attacker} fails to hurt {victim}.", "dim")
    left = f"leaving {health} Health" if health else "and takes them out"
    return line(f"{attacker} hits {victim} for {damage} damage, {left}.", tone)


@narrates(e.IntruderFought)
def _narrate_intruder_fought(context: NarrationContext, event: e.IntruderFought) -> Narration:
    officer, foe = (
        context.officer(event.ship, event.officer),
        context.intruders[event.ship, event.intruder],
    )
    return _blow_line(officer, foe, event.damage, event.health, "good")


@narrates(e.OfficerAttacked)
def _narrate_officer_attacked(context: NarrationContext, event: e.OfficerAttacked) -> Narration:
    officer, foe = (
        context.officer(event.ship, event.officer),
        context.intruders[event.ship, event.intruder],
    )
    return _blow_line(upper_first(foe), officer, event.damage, event.health, "bad")


@narrates(e.Sabotaged)
def _narrate_sabotaged(context: NarrationContext, event: e.Sabotaged) -> Narration:
    foe, system = (
        context.intruders[event.ship, event.intruder],
        context.system(event.ship, event.system),
    )
    verb = "sabotages" if event.worked else "fails to sabotage"
    return line(f"{upper_first(foe)} {verb} the {system}.", "bad" if event.worked else "dim")


@narrates(e.ShipOut)
def _narrate_ship_out(context: NarrationContext, event: e.ShipOut) -> Narration:
    context.statuses[event.ship] = event.status
    fates = {"surrendered": "SURRENDERS", "withdrawn": "JUMPS AWAY"}
    fate = fates.get(event.status, f"is {event.status.upper()}")
    last = ", but still has one last Action" if event.last_action else ""
    return line(f"{context.names[event.ship]} {fate}{last}.", "alarm")


@narrates(e.BattleEnded)
def _narrate_battle_ended(context: NarrationContext, event: e.BattleEnded) -> Narration:
    ships = ((context.ships[key], status) for key, status in context.statuses.items())
    fates = [(ship.side, status) for ship, status in ships if ship.officers]
    return line(result_text(event, context.turn, context.names, fates), "title")
