"""The words and the weight of a beat, from its events.

Most beats take the log's own line for their headline, so a new kind of order needs nothing here.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from attrs import evolve

from bridge.battle import events as e
from bridge.battle import trigger_events as t
from bridge.battle.edit_events import RolledByName
from bridge.core.dice import Rolled
from bridge.core.records import Event
from bridge.scenes.story import Chose

from .beat import (
    DECISIVE,
    NOTABLE,
    ROUTINE,
    SERIOUS,
    TRIVIAL,
    Beat,
    BeatKind,
    BeatRoll,
    Damage,
    Shot,
)
from .narration.battle import roller_name
from .narration.line import Line, as_sentence, count, dice_count, line, listed, success_count
from .narration.registry import NarrationContext
from .presenter import LoggedEvent

_Events = Sequence[LoggedEvent]

# What is spent on an order, and with that all that can come before its roll.
_SPENDING = (e.CourageSpent, e.SpeechDiceUsed, e.Covered)
BEFORE_THE_DICE = (*_SPENDING, e.Fired, e.FiredBlind)
# Events that are never a beat's news if it has any other.
_ASIDES = (*_SPENDING, e.CourageRegained, e.MarkEnded, e.SpeechDiceExpired)
_WEIGHTS: dict[type, int] = {
    **dict.fromkeys((e.Hit, e.Struck, e.Fell, e.BreachBurned, e.ActionLost), NOTABLE),
    **dict.fromkeys(
        (e.Cloaked, e.Sighted, e.ClueFound, t.TaskAdvanced, t.WarningAnswered), NOTABLE
    ),
    **dict.fromkeys((e.ConditionBegan, e.ShipEntered, e.Boarded, e.OfficerOut), SERIOUS),
    **dict.fromkeys((e.ShipOut, t.TaskEnded), DECISIVE),
}
_FATES = {"destroyed": "destroys", "disabled": "disables"}
_MOST_NAMED_FALLS = 3
# Seconds for which a beat stays up: the least for its weight, and more if it has much to read.
_LEAST_SECONDS = {TRIVIAL: 0.8, ROUTINE: 1.5, NOTABLE: 2.5, SERIOUS: 3.0, DECISIVE: 3.5}
_SECONDS_A_WORD, _LONGEST_READING = 0.2, 8.0


def reading_time(texts: Iterable[str]) -> float:
    """The seconds for which these texts must stay up to be read."""
    return min(_LONGEST_READING, 1 + _SECONDS_A_WORD * sum(len(text.split()) for text in texts))


def steerer_of(event: Event) -> str:
    """The ship whose helm made this event, or "" if it is no part of a course."""
    if isinstance(event, e.Spooled):
        return event.ship
    is_steered = isinstance(event, e.Turned) or (isinstance(event, e.Moved) and not event.cause)
    return getattr(event, "by", "") if is_steered else ""


def _headline(text: str) -> str:
    """A log line as a headline, which has no dagger and no last full stop."""
    return text.removeprefix("† ").removesuffix(".")


def _is_dim(told: Line) -> bool:
    """Whether the log plays a line down, as it does a failure."""
    return all(span.tone == "dim" for span in told.spans)


def _details(events: Iterable[LoggedEvent]) -> Iterator[Line]:
    """Yield the lines of these events but their dice. What is only an aside can be left out."""
    for event, lines in events:
        for each in lines:
            if each.level not in ("dice", "story"):
                yield each._replace(level="detail") if isinstance(event, _ASIDES) else each


def _figure(event: Event) -> str:
    """A crew action's result in a word or two, or "" if its successes say as much."""
    match event:
        case e.Scanned(dice=dice) | e.LinedUp(dice=dice) if dice:
            return f"+{dice_count(dice)}"
        case e.Evaded(dice=dice) if dice:
            return f"{dice_count(dice)} off attacks"
        case e.Repaired(boxes=boxes) | e.Recharged(boxes=boxes) if boxes:
            return f"+{count(boxes, 'box', 'boxes')}"
        case e.Spoke(points=points):
            return f"+{count(points, 'Speech die', 'Speech dice')}"
        case e.ConditionCleared():
            return "Repaired"
        case e.Hailed(effect=effect):
            return "It works" if effect else "No effect"
        case e.Attempted(worked=worked) | e.SystemUsed(worked=worked):
            return "It works" if worked else "It fails"
        case RolledByName() if event.stunt:
            return "It works" if event.has_worked else "It fails"
        case e.Hit(damage=points) | e.Struck(damage=points):
            return f"{points} damage"
    return ""


def _resistance(beat: Beat) -> Iterator[Line]:
    """Yield a line on a roll to resist, without which good dice that fail would make no sense."""
    for who, rolled in beat.rolls:
        if rolled.pool.kind == "resist":
            yield line(f"{who} resists with {success_count(rolled.successes)}.", "dim")


def _tell_by_the_log(beat: Beat, events: _Events, context: NarrationContext) -> Beat:
    """A beat whose headline is the log's line on its main event."""
    told = [*_details(events)]
    # What an order does before its roll, such as lowering the shields, is not its result.
    first_roll = next((at for at, each in enumerate(events) if type(each.event) is Rolled), 0)
    result_first = (*_details(events[first_roll:]), *_details(events[:first_roll]))
    shown = [each for each in result_first if each.level != "detail"]
    main = next(iter(shown or told or events[0].lines), line(""))
    event = next((event for event, lines in events if main in lines), events[-1].event)
    # A ship's trigger may fire and change nothing, as when it gives Courage to a crew that has all.
    is_idle = len(events) == 1 and isinstance(event, t.Triggered) and event.ship
    is_news = shown and not _is_dim(main) and not is_idle
    return evolve(
        beat,
        ship=getattr(event, "ship", ""),
        officer=getattr(event, "officer", ""),
        target=getattr(event, "target", ""),
        headline=("The crew chooses: " if isinstance(event, Chose) else "") + _headline(main.text),
        figure=_figure(event) or beat.figure,
        details=(*_resistance(beat), *(each for each in told if each != main)),
        weight=max(beat.weight, SERIOUS if beat.kind == "story" else 0) if is_news else TRIVIAL,
    )


def _tell_speech(beat: Beat, events: _Events, context: NarrationContext) -> Beat:
    """A Speech, with its words apart from what it earned."""
    said = next(lines[:-1] for event, lines in events if isinstance(event, e.Spoke))
    rest = [
        LoggedEvent(event, lines[-1:] if isinstance(event, e.Spoke) else lines)
        for event, lines in events
    ]
    return evolve(_tell_by_the_log(beat, rest, context), words=said[0].text if said else "")


def _tell_opening(beat: Beat, events: _Events, context: NarrationContext) -> Beat:
    """The start of a scene. Its text and its ships are in its picture."""
    first, lines = events[0]
    title = first.title if isinstance(first, e.BattleBegan) else lines[0].text if lines else ""
    rest = (
        each for each in events[1:] if not isinstance(each.event, e.ShipEntered | e.BattleBegan)
    )
    return evolve(beat, headline=title, details=tuple(_details(rest)), weight=ROUTINE)


def _tell_turn(beat: Beat, events: _Events, context: NarrationContext) -> Beat:
    """The start of a turn."""
    return evolve(beat, headline=f"Turn {beat.turn}", weight=TRIVIAL)


def _tell_ending(beat: Beat, events: _Events, context: NarrationContext) -> Beat:
    """The end of a battle, which outweighs all else."""
    return evolve(_tell_by_the_log(beat, events, context), weight=2 * DECISIVE)


def _tell_initiative(beat: Beat, events: _Events, context: NarrationContext) -> Beat:
    """The trades and the rolls for Initiative, with who won it."""
    trades = tuple(each._replace(level="detail") for each in _details(events[:-1]))
    last, lines = events[-1]
    settled = next((event for event, _ in events if isinstance(event, e.OrderSet)), None)
    if settled is None or not settled.places:
        return evolve(beat, headline="The ships roll for Initiative", details=trades, figure="")
    winner, others = settled.places[-1], settled.places[:-1]
    headline = f"{context.names[winner.ship]} wins the Initiative"
    if not others:
        headline = f"{context.names[winner.ship]} has the Initiative"
    elif winner.successes == others[-1].successes:
        headline += " on a tie-break"
    else:
        headline += f", {winner.successes} to {others[-1].successes}"
    order = lines[-1:] if others[1:] or last is not settled else ()
    weight = ROUTINE if others else TRIVIAL
    details = (*order, *trades)
    return evolve(
        beat, ship=winner.ship, headline=headline, figure="", details=details, weight=weight
    )


def _course_phrases(helm: str, events: _Events, context: NarrationContext) -> Iterator[str]:
    """Yield what a course has come to for each ship that it steered."""
    bands: dict[str, int] = {}
    turned: dict[str, bool] = {}
    for event, _ in events:
        if isinstance(event, e.Moved | e.Turned) and steerer_of(event):
            turned[event.ship] = turned.get(event.ship, False) != isinstance(event, e.Turned)
            if isinstance(event, e.Moved):
                bands[event.ship] = event.band
    for ship, is_turned in turned.items():
        name = "" if ship == helm else f"{context.names[ship]} "
        if ship in bands:
            yield f"{'forces' if name else 'moves'} {name}to band {bands[ship]}"
        if is_turned:
            yield f"turns {'it ' if name and ship in bands else name}around"
    for event, _ in events:
        if isinstance(event, e.Spooled):
            yield "is ready to jump" if event.ready else "spools its warp drive"


def _tell_course(beat: Beat, events: _Events, context: NarrationContext) -> Beat:
    """All of one helm's moves and turns, and whatever they ran into."""
    helm = steerer_of(events[0].event)
    phrases = listed([*_course_phrases(helm, events, context)]) or "comes full circle"
    steered = (getattr(event, "ship", helm) for event, _ in events if steerer_of(event))
    return evolve(
        beat,
        ship=helm,
        officer="helm",
        target=next((ship for ship in steered if ship != helm), ""),
        headline=f"{context.names[helm]} {phrases}",
        details=tuple(_details(each for each in events if not steerer_of(each.event))),
    )


def _cost_of(hit: e.Hit | e.Struck) -> str:
    """What a hit has cost its ship, such as "fore shield down, 3 Structure lost"."""
    shield = f"{hit.arc} shield"
    if isinstance(hit, e.Struck):
        known = {True: f"some gets through the {shield}", False: f"the {shield} stops it"}
        return f"on the {hit.arc} arc" if hit.through is None else known[hit.through]
    stopped = f"{shield} holds at {hit.shield}" if hit.shield else f"{shield} down"
    lost = f"{hit.through} Structure lost" if hit.through else ""
    return ", ".join(filter(None, (stopped if hit.damage > hit.through else "", lost)))


def _knocked_out(event: e.ConditionBegan, context: NarrationContext) -> str:
    """A Condition as what a hit has cost, such as "engines knocked out"."""
    system = context.system(event.ship, event.system)
    return "hull breached" if event.system == "hull" else f"{system} knocked out"


def _after_colon(subject: str, *facts: str) -> str:
    """A subject with a list of facts about it, or alone if they are all empty."""
    return f"{subject}: {', '.join(filter(None, facts))}" if any(facts) else subject


def _tell_shot(beat: Beat, events: _Events, context: NarrationContext) -> Beat:
    """A shot, with its hit and the Conditions that it inflicted."""
    shot = next(event for event, _ in events if isinstance(event, e.Fired | e.FiredBlind))
    ship, target = context.names[shot.ship], context.names[shot.target]
    weapon, band = context.ships[shot.ship].weapons[shot.weapon], getattr(shot, "band", 0)
    done = [event for event, _ in events if getattr(event, "ship", "") == shot.target]
    hit = next((event for event in done if isinstance(event, e.Hit | e.Struck)), None)
    conditions = [event for event in done if isinstance(event, e.ConditionBegan)]
    wrecks = (each for each in done if isinstance(each, e.ShipOut) and each.status in _FATES)
    out = next(wrecks, None)
    missed = [event for event, _ in events if isinstance(event, e.Missed)]
    # A last Action is news that the headline does not give.
    told = (shot, hit, *conditions, *missed, None if out and out.last_action else out)
    rest = (each for each in events if each.event not in told and type(each.event) is not e.Rocked)
    details = tuple(_details(rest))
    if hit:
        headline, figure = f"{ship} hits {target} for {hit.damage}", f"{hit.damage} damage"
        costs = [_cost_of(hit), *(_knocked_out(each, context) for each in conditions)]
    else:
        headline = f"{ship} {'misses' if missed else 'fires at'} {target}"
        figure, costs = "Miss" if missed else "", []
    source = f"{weapon}, blind into band {band}" if band else weapon
    fate = f"{target} {out.status.upper()}" if out else ""
    summary = _after_colon(f"{headline} ({source})", *costs, fate)
    if out:
        headline = f"{ship} {_FATES[out.status]} {target}"
    elif conditions:
        system = context.system(shot.target, conditions[0].system)
        headline = f"{ship} {'breaches' if system == 'hull' else 'knocks out'} {target}'s {system}"
        costs = [*costs[:1], *costs[2:]]
    return evolve(
        beat,
        ship=shot.ship,
        officer=shot.officer,
        target=shot.target,
        shot=Shot(shot.weapon, band),
        headline=headline,
        figure=figure,
        details=(line(as_sentence(_after_colon(source, *costs))), *details),
        summary=_in_sentences(summary, details),
        weight=max(beat.weight, NOTABLE),
    )


def _tell_checks(beat: Beat, events: _Events, context: NarrationContext) -> Beat:
    """A crew's Rocked checks, with who fell."""
    ship = beat.rolls[0].rolled.pool.owner
    officers = context.ships[ship].officers
    fallen = [officers[event.officer] for event, _ in events if isinstance(event, e.Fell)]
    who = listed([f"the {name[4:]}" if name.startswith("The ") else name for name in fallen])
    who = f"{len(fallen)} officers" if fallen[_MOST_NAMED_FALLS:] else who
    result = f"{who} {'fall' if fallen[1:] else 'falls'}" if fallen else "nobody falls"
    return evolve(
        beat,
        target=ship,
        headline=f"{context.names[ship]} is Rocked, and {result}",
        figure="",
        details=tuple(_details(each for each in events if not isinstance(each.event, e.Fell))),
    )


_TELLERS: dict[BeatKind, Callable[[Beat, _Events, NarrationContext], Beat]] = {
    "opening": _tell_opening,
    "turn": _tell_turn,
    "initiative": _tell_initiative,
    "course": _tell_course,
    "shot": _tell_shot,
    "checks": _tell_checks,
    "speech": _tell_speech,
    "story": _tell_by_the_log,
    "event": _tell_by_the_log,
    "ending": _tell_ending,
}


def _in_sentences(first: str, details: Iterable[Line]) -> str:
    """A text and the details that matter, as a paragraph."""
    rest = (each.text for each in details if each.level != "detail" and not _is_dim(each))
    return " ".join([as_sentence(first), *rest])


def _damage(events: _Events) -> Iterator[Damage]:
    """Yield each hit among these events."""
    for event, _ in events:
        if isinstance(event, e.Hit | e.Struck):
            yield Damage(event.ship, event.arc, event.damage, bool(event.through))


def _reading(beat: Beat, summary: str) -> float:
    """The seconds that a beat's words need, if it has a story or a Speech to be read."""
    if beat.kind == "speech":
        # The AI makes a Speech every turn, and nobody should wait for all of it.
        return reading_time([beat.words]) / (1 if beat.by_person else 2)
    return reading_time([summary]) if beat.kind == "story" or not beat.turn else 0


def _rolls(events: _Events, context: NarrationContext, *, in_battle: bool) -> Iterator[BeatRoll]:
    """Yield the rolls among these events. Outside a battle, a sheet's dice stay in their line."""
    for event, _ in events:
        if isinstance(event, Rolled):
            yield BeatRoll(roller_name(context, event.pool), event)
        elif isinstance(event, RolledByName) and in_battle:
            yield from (BeatRoll(each.name, each.rolled) for each in (event, event.against) if each)


def tell(begun: Beat, events: _Events, context: NarrationContext) -> Beat:
    """The beat that these events make. `begun` has its number, its kind and its turn."""
    rolls = tuple(_rolls(events, context, in_battle=begun.turn > 0))
    counted = [roll.rolled.successes for roll in rolls if not roll.rolled.pool.sides]
    damage = tuple(_damage(events))
    weight = max(_WEIGHTS.get(type(event), ROUTINE) for event, _ in events)
    beat = Beat(
        number=begun.number,
        kind=begun.kind,
        turn=begun.turn,
        by_person=begun.by_person,
        headline="",
        figure=success_count(counted[0]) if counted else "",
        rolls=rolls,
        damage=damage,
        weight=weight + min(ROUTINE - 1, sum(each.points for each in damage)),
    )
    beat = _TELLERS[beat.kind](beat, events, context)
    summary = beat.summary or _in_sentences(beat.headline, beat.details)
    least = _LEAST_SECONDS[min(DECISIVE, beat.weight - beat.weight % ROUTINE)]
    return evolve(beat, summary=summary, seconds=round(max(least, _reading(beat, summary)), 1))
