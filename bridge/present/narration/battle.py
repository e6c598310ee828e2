"""The words for each event of a battle."""

from itertools import pairwise

from bridge.battle import events as e
from bridge.core.dice import Rolled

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
from .telling import Cast, Narration, add_sentence, narrates

add_sentence(e.Traded, "{ship} trades no dice: {maneuvers:Maneuver/Maneuvers}.", dice=0)
add_sentence(e.Traded, "{ship} trades {dice:die/dice}: {maneuvers:Maneuver/Maneuvers}.")
add_sentence(e.Spooled, "{ship} is ready to jump.", "warn", ready=True)
add_sentence(e.Spooled, "{ship} spools its warp drive.", "warn")

add_sentence(e.Missed, "The shot misses.", "dim")
add_sentence(
    e.Struck, "{ship} takes {damage} damage {arc}: some gets through.", "warn", through=True
)
add_sentence(
    e.Struck, "{ship} takes {damage} damage {arc}: the shield takes it.", "warn", through=False
)
add_sentence(e.Struck, "{ship} takes {damage} damage {arc}.", "warn")
add_sentence(e.BreachBurned, "{ship}'s breach burns: Structure {structure}.", "bad", cause="")
add_sentence(e.BreachBurned, "{cause} eats into {ship}: Structure {structure}.", "bad")
add_sentence(e.Rocked, "{ship} is ROCKED.", "alarm")
add_sentence(e.Fell, "{officer} falls prone.", "warn")
add_sentence(e.OfficerOut, "{officer} is out of the battle.", "alarm")

add_sentence(e.Stood, "{officer} stands up.")
add_sentence(e.Covered, "{officer} covers {station}.")
add_sentence(
    e.ConditionWorked, "{officer} works on the breach: {progress} of {needed}.", system="hull"
)
add_sentence(e.ConditionWorked, "{officer} works on the {system}: {progress} of {needed}.")
add_sentence(e.ConditionCleared, "{officer} seals the breach.", "good", system="hull")
add_sentence(e.ConditionCleared, "{officer} restores the {system}.", "good")
add_sentence(e.Repaired, "{officer} cannot repair the {track}.", "dim", boxes=0)
add_sentence(e.Repaired, "{officer} repairs {boxes:box/boxes} of {track}.", "good")
add_sentence(e.Scanned, "{officer} scans {target}: nothing useful.", "dim", dice=0)
add_sentence(e.Scanned, "{officer} scans {target}: +{dice:die/dice} on the next shot.", "good")
add_sentence(e.Improvised, '{officer} tries "{text}": {successes:success/successes}.')

add_sentence(e.Recharged, "{ship} recharges {boxes:box/boxes} of {arc} shield.", "good")
add_sentence(
    e.SpeechDiceExpired, "{ship} loses {dice:unspent Speech die/unspent Speech dice}.", "dim"
)
add_sentence(e.CourageSpent, "{officer} has a Flash of Insight.", "courage", use="insight")
add_sentence(e.CourageSpent, "{officer} gets a Lucky Break.", "courage", use="lucky_break")
add_sentence(e.CourageSpent, "{officer} makes a Spirited Defense.", "courage", use="defense")
add_sentence(e.CourageSpent, "{officer} spends Courage to rise.", "courage", use="stand")
add_sentence(e.CourageSpent, "{officer} spends Courage on a Condition.", "courage", use="escape")
add_sentence(e.CourageSpent, '{officer} calls on "{text}".', "courage")


@narrates(e.BattleBegan)
def _began(n: Cast, event: e.BattleBegan) -> Narration:
    texts = event.briefing.expandtabs(4).splitlines()
    return [line(text, "dim", "story") for text in texts if text]


@narrates(e.TurnBegan)
def _turn(n: Cast, event: e.TurnBegan) -> Narration:
    n.turn = event.turn
    return line(f"Turn {event.turn}", "title", "turn")


@narrates(e.PhaseBegan)
def _phase(n: Cast, event: e.PhaseBegan) -> Narration:
    return line(f"{n.names[event.ship]}: {event.phase.title()}", "accent", "phase")


@narrates(e.ShipEntered)
def _entered(n: Cast, event: e.ShipEntered) -> Narration:
    n.cast[event.ship], n.names[event.ship] = event, event.name
    verb = "appears in" if n.turn else "is in"
    return line(
        f"{event.name} ({event.side}, {event.class_name}) {verb} band {event.band},"
        f" facing {event.facing}.",
        "warn" if n.turn else "",
        "" if n.turn else "detail",
    )


@narrates(e.TradeSealed)
def _sealed(n: Cast, event: e.TradeSealed) -> Narration:
    return None


_ROLLS = {
    "initiative": "Initiative",
    "rolloff": "roll-off",
    "scatter": "scatter",
    "intruder": "intruder",
}


@narrates(Rolled)
def _rolled(n: Cast, event: Rolled) -> Narration:
    pool = event.pool
    n.last_faces = event.faces
    if pool.kind in _ROLLS:
        who = f"{n.names[pool.owner]} {_ROLLS[pool.kind]}"
    else:
        who = n.officer(pool.owner, pool.officer) + (" resists" if pool.kind == "resist" else "")
    spans = [Span(f"{who}, {pool_name(pool)}: ", "dim"), *faces(event)]
    if pool.sides is None:
        successes = success_count(event.successes)
        spans.append(Span(f" = {successes}" if event.faces else successes, "strong"))
        if event.exceptional or event.dramatic_failure:
            remark = "exceptional" if event.exceptional else "a dramatic failure"
            spans.append(Span(f", {remark}", "good" if event.exceptional else "bad"))
    return Line(tuple(spans), "dice")


def tie_break(lower: e.InitiativePlace, higher: e.InitiativePlace) -> str | None:
    """Why one of two ships with the same Initiative is the higher."""
    if lower.rank > higher.rank:
        return "the GM's word"
    if lower.successes != higher.successes:
        return None
    if lower.pool != higher.pool:
        return f"the larger pool, {dice_count(higher.pool)} to {lower.pool}"
    rolls = zip(higher.rolloffs, lower.rolloffs, strict=False)
    return next((f"the roll-off, {a} to {b}" for a, b in rolls if a != b), None)


@narrates(e.OrderSet)
def _order(n: Cast, event: e.OrderSet) -> Narration:
    lines = [
        line(f"{n.names[higher.ship]} beats {n.names[lower.ship]} on {why}.", "dim", "dice")
        for lower, higher in pairwise(event.places)
        if (why := tie_break(lower, higher))
    ]
    order = ", then ".join(n.names[place.ship] for place in event.places)
    return [*lines, line(f"Moving first: {order}.", "strong")] if order else lines


@narrates(e.Moved)
def _moved(n: Cast, event: e.Moved) -> Narration:
    if event.cause:
        verb = "takes" if event.by else "draws"
        return line(f"{event.cause} {verb} {n.names[event.ship]} to band {event.band}.", "warn")
    verb = "moves" if event.by == event.ship else f"forces {n.names[event.ship]}"
    return line(f"{n.names[event.by]} {verb} to band {event.band}.")


@narrates(e.Turned)
def _turned(n: Cast, event: e.Turned) -> Narration:
    whom = "" if event.by == event.ship else f" {n.names[event.ship]}"
    return line(f"{n.names[event.by]} turns{whom} to face {event.facing}.")


@narrates(e.Fired)
def _fired(n: Cast, event: e.Fired) -> Narration:
    weapon, aim = n.cast[event.ship].weapons[event.weapon], n.system(event.target, event.aim)
    return line(
        f"{n.names[event.ship]} fires {weapon} at {n.names[event.target]}'s {aim}.", "strong"
    )


@narrates(e.Hit)
def _hit(n: Cast, event: e.Hit) -> Narration:
    text = f"{n.names[event.ship]} takes {event.damage} damage {event.arc}"
    if not event.by:
        text += f" from {event.cause or 'a hazard'}"
    if not event.through:
        return line(f"{text}: the shield {'holds' if event.shield else 'falls'}.", "warn")
    absorbed = event.damage - event.through
    shield = f"the shield stops {absorbed}" if absorbed else "no shield"
    return line(f"{text}: {shield}, {event.through} through.", "bad")


@narrates(e.ConditionBegan)
def _condition(n: Cast, event: e.ConditionBegan) -> Narration:
    name, system = n.names[event.ship], n.system(event.ship, event.system)
    what = "hull breached" if event.system == "hull" else f"{system} knocked out"
    scatter = f"{event.cause.title()}! " if event.cause in ("scatter", "overload") else ""
    return line(f"{scatter}{name}: {what}{' again' if event.again else ''}.", "bad")


@narrates(e.Hailed)
def _hailed(n: Cast, event: e.Hailed) -> Narration:
    who, target = n.officer(event.ship, event.officer), n.names[event.target]
    if not event.effect:
        return line(f"{who} hails {target}, to no effect.", "dim")
    if event.weapon is not None:
        weapon = n.cast[event.target].weapons[event.weapon]
        return line(f"{who} taunts {target}: it must use its {weapon}, if that bears.", "good")
    told = {
        "rattle": f"rattles {target}: -{dice_count(event.effect)} on its next shot",
        "cut_in": f"cuts in on {target}: up to {speech_dice_count(event.effect)} lost",
        "surrender": f"demands surrender: {target} loses {event.effect} Morale",
    }
    return line(f"{who} {told[event.aim]}.", "good")


@narrates(e.Treated)
def _treated(n: Cast, event: e.Treated) -> Narration:
    who, patient = (n.officer(event.ship, s) for s in (event.officer, event.patient))
    whom = "their own wounds" if event.officer == event.patient else patient
    return line(f"{who} treats {whom}: +{event.health} Health.", "good" if event.health else "dim")


@narrates(e.Spoke)
def _spoke(n: Cast, event: e.Spoke) -> Narration:
    words = " ".join(event.text.split("\n")).expandtabs(1).strip()
    if event.manner == "quick":
        salt = f"{n.turn}/{event.ship}/{n.last_faces}"
        words = " ".join(n.phrases.speech(event.officer, event.moment, event.points, salt))
    who = n.officer(event.ship, event.officer)
    earned = line(f"{who}'s Speech earns {dice_count(event.points)} for next turn.", "good")
    level: LineLevel = "detail" if event.manner == "quick" else ""
    return [line(f'"{words}"', "speech", level), earned] if words else earned


@narrates(e.SpeechDiceUsed)
def _dice_used(n: Cast, event: e.SpeechDiceUsed) -> Narration:
    speaker, officer = (n.officer(event.ship, s) for s in (event.speaker, event.officer))
    verb = "uses" if event.speaker == event.officer else f"hands {officer}"
    return line(f"{speaker} {verb} {speech_dice_count(event.dice)}.", "dim")


@narrates(e.CourageRegained)
def _regained(n: Cast, event: e.CourageRegained) -> Narration:
    why = f'is hindered by "{event.text}"' if event.source == "aspect" else None
    why = why or f"fulfils the {event.source.title()} {event.text}".rstrip()
    return line(
        f"{n.officer(event.ship, event.officer)} {why}: +{event.points} Courage.", "courage"
    )


@narrates(e.ClueFound)
def _clue(n: Cast, event: e.ClueFound) -> Narration:
    return line(f"Clue: {' '.join(event.text.split())}", "accent")


@narrates(e.Boarded)
def _boarded(n: Cast, event: e.Boarded) -> Narration:
    n.intruders[event.ship, event.intruder] = event.name
    return line(f"Intruder aboard {n.names[event.ship]}: {event.name}.", "alarm")


def _blow(attacker: str, victim: str, damage: int, health: int, tone: str) -> Line:
    if not damage:
        return line(f"{attacker} fails to hurt {victim}.", "dim")
    left = f"Health {health}" if health else "down"
    return line(f"{attacker} hits {victim} for {damage}: {left}.", tone)


@narrates(e.IntruderFought)
def _fought(n: Cast, event: e.IntruderFought) -> Narration:
    officer, foe = n.officer(event.ship, event.officer), n.intruders[event.ship, event.intruder]
    return _blow(officer, foe, event.damage, event.health, "good")


@narrates(e.OfficerAttacked)
def _attacked(n: Cast, event: e.OfficerAttacked) -> Narration:
    officer, foe = n.officer(event.ship, event.officer), n.intruders[event.ship, event.intruder]
    return _blow(upper_first(foe), officer, event.damage, event.health, "bad")


@narrates(e.Sabotaged)
def _sabotaged(n: Cast, event: e.Sabotaged) -> Narration:
    foe, system = n.intruders[event.ship, event.intruder], n.system(event.ship, event.system)
    verb = "sabotages" if event.worked else "fails to sabotage"
    return line(f"{upper_first(foe)} {verb} the {system}.", "bad" if event.worked else "dim")


@narrates(e.ShipOut)
def _out(n: Cast, event: e.ShipOut) -> Narration:
    fates = {"surrendered": "SURRENDERS", "withdrawn": "JUMPS AWAY"}
    fate = fates.get(event.status, f"is {event.status.upper()}")
    last = ", with one Action left" if event.last_action else ""
    return line(f"{n.names[event.ship]} {fate}{last}.", "alarm")


@narrates(e.BattleEnded)
def _ended(n: Cast, event: e.BattleEnded) -> Narration:
    return line(result_text(event, n.turn, n.names), "title")
