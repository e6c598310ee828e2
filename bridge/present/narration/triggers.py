"""The log's words for triggers, warnings, choices and tasks, and for changes of sides and rules."""

from collections.abc import Sequence

from attrs import evolve

from bridge.battle import events as e
from bridge.battle import trigger_events as t
from bridge.battle.edit_events import Whispered
from bridge.battle.rules.actions import ACTIONS
from bridge.content.house_rules import rules_summary
from bridge.core.records import Event

from .cast import Cast
from .descriptions import action_text, task_terms_text, trigger_text
from .effects import bands_text
from .line import Line, Span, as_sentence, line, listed, success_count
from .moments import moment_text
from .names import objective_text, upper_first
from .registry import Narration, NarrationContext, narrates

_STORY = (
    *(t.Triggered, t.Said, t.Reminded, t.Warned, t.DelayEnded, t.Asked, t.Decided),
    *(t.TaskOpened, t.TaskEnded, t.ObjectiveChanged, t.RelationChanged, Whispered),
)
_CHANGES = {
    "added": "A new trigger",
    "armed": "Armed",
    "disarmed": "Disarmed",
    "asks": "This will ask before it fires",
    "does_not_ask": "This will fire without asking",
    "held_back": "Held back",
}


def is_story(event: Event, lines: Sequence[Line]) -> bool:
    """Whether an event with these lines is a turn in the story, which nobody should miss."""
    return isinstance(event, _STORY) and any(each.level != "detail" for each in lines)


def landing_text(turn: int, at_start: bool) -> str:
    """Return when something lands, such as "at the start of turn 3"."""
    return f"at the {'start' if at_start else 'end'} of turn {turn}"


def some_bands_text(bands: tuple[int, ...]) -> str:
    """Return some bands in words, such as "band 3", "bands 1-4" or "bands 2 and 6"."""
    if len(bands) > 2 and bands[-1] - bands[0] == len(bands) - 1:
        return f"bands {bands[0]}-{bands[-1]}"
    return f"{'bands' if bands[1:] else 'band'} {listed([str(band) for band in bands])}"


@narrates(t.Triggered)
def _narrate_triggered(context: NarrationContext, event: t.Triggered) -> Narration:
    ship = context.names.get(event.ship, "")
    cause = upper_first(moment_text(event.trigger, Cast(ship or "a ship", names=context.names)))
    if event.name and event.name != ship:
        return line(f"† {as_sentence(event.name)}", "accent")
    by_hand = event.trigger.when == "gm"
    return line("† By the GM's ruling." if by_hand else f"† {cause}.", "dim", "detail")


@narrates(t.Said)
@narrates(Whispered)
def _narrate_said(context: NarrationContext, event: t.Said | Whispered) -> Narration:
    speaker, ship = event.speaker, context.ships.get(event.ship)
    if ship and not speaker:
        name, captain = context.names[event.ship], ship.officers.get("captain", "")
        role = captain.removeprefix("The ")
        speaker = f"{name}'s {role if role.islower() else captain}" if captain else name
    if not speaker:
        return line(event.text, "speech")
    if isinstance(event, Whispered):
        speaker += f", to {event.listener.name} alone"
    return Line((Span(f"{speaker}: ", "strong"), Span(f'"{event.text}"', "speech")))


@narrates(t.Reminded)
def _narrate_reminded(context: NarrationContext, event: t.Reminded) -> Narration:
    return Line((Span("Reminder: ", "alarm"), Span(event.text, "speech")))


@narrates(t.Affected)
def _narrate_affected(context: NarrationContext, event: t.Affected) -> Narration:
    action, kind = event.action, ACTIONS[event.action.kind]
    if kind.form == "system":
        action = evolve(action, text=context.system(event.ship, action.text))
    worth = kind.price * (action.amount or 1)
    text = action_text(action, Cast(context.names[event.ship]))
    return line(f"{text}.", "good" if worth > 0 else "bad" if worth < 0 else "warn")


@narrates(t.Warned)
def _narrate_warned(context: NarrationContext, event: t.Warned) -> Narration:
    where = f"On {some_bands_text(event.bands)}, " if event.bands else ""
    when = upper_first(f"{where}{landing_text(event.turn, event.at_start)}.")
    return Line((Span("Warning: ", "alarm"), Span(f"{as_sentence(event.text)} {when}", "warn")))


@narrates(t.DelayEnded)
def _narrate_delay_ended(context: NarrationContext, event: t.DelayEnded) -> Narration:
    if not event.landed:
        what = event.warning or event.name or "a delayed action"
        return line(f"† Called off: {as_sentence(what)}", "accent")
    named = event.name not in ("", *context.names.values())
    usual = "The warning comes true" if event.warning else "A delayed action lands"
    return line(f"† {as_sentence(event.name if named else usual)}", "accent")


@narrates(t.WarningDodged)
def _narrate_warning_dodged(context: NarrationContext, event: t.WarningDodged) -> Narration:
    return line(f"{context.names[event.ship]} is out of its reach.", "good")


@narrates(t.WarningAnswered)
def _narrate_warning_answered(context: NarrationContext, event: t.WarningAnswered) -> Narration:
    tries = f'{context.officer(event.ship, event.officer)} answers with "{event.answer}"'
    if event.needed:
        return line(f"{tries}, and is {success_count(event.needed)} short.", "bad")
    return line(f"{tries}, and {'halves what is coming' if event.halves else 'it works'}.", "good")


@narrates(t.Asked)
def _narrate_asked(context: NarrationContext, event: t.Asked) -> Narration:
    return Line(
        (
            Span(f"{context.names[event.ship]} must choose: ", "strong"),
            Span(event.question, "speech"),
        )
    )


@narrates(t.Decided)
def _narrate_decided(context: NarrationContext, event: t.Decided) -> Narration:
    chose = f"{context.officer(event.ship, event.officer)} chooses: {as_sentence(event.label)}"
    if event.worked is None:
        return line(chose, "strong")
    return line(
        f"{chose} It {'works' if event.worked else 'fails'}.", "good" if event.worked else "bad"
    )


@narrates(t.TaskOpened)
def _narrate_task_opened(context: NarrationContext, event: t.TaskOpened) -> Narration:
    task = event.task
    terms = task_terms_text(task, context.names)
    return line(f"A task for {listed(list(task.sides))}: {as_sentence(task.name)} {terms}", "warn")


@narrates(t.TaskAdvanced)
def _narrate_task_advanced(context: NarrationContext, event: t.TaskAdvanced) -> Narration:
    if event.officer:
        who = context.officer(event.ship, event.officer)
        made = success_count(event.change) if event.change else "no progress"
        text = f'{who} works at "{event.task}" and makes {made}'
    else:
        change = f"{'gains' if event.change >= 0 else 'loses'} {success_count(abs(event.change))}"
        text = f'{upper_first(event.side)} {change} at "{event.task}"'
    text += f": {event.made} of {event.needed}."
    return line(text, "good" if event.change > 0 else "dim" if event.officer else "bad")


@narrates(t.TaskEnded)
def _narrate_task_ended(context: NarrationContext, event: t.TaskEnded) -> Narration:
    if event.side:
        return line(f'{upper_first(event.side)} has FINISHED "{event.task}".', "alarm")
    return line(f'The task "{event.task}" {"is off" if event.removed else "has FAILED"}.', "alarm")


@narrates(t.ObjectiveChanged)
def _narrate_objective_changed(context: NarrationContext, event: t.ObjectiveChanged) -> Narration:
    goal = event.objective
    must = "need no longer" if event.dropped else "may also" if goal.optional else "must now"
    return line(f"{upper_first(goal.side)} {must} {objective_text(goal, context.names)}.", "warn")


@narrates(t.RelationChanged)
def _narrate_relation_changed(context: NarrationContext, event: t.RelationChanged) -> Narration:
    now = {"allied": f"an ally of {event.other}", "hostile": f"an enemy of {event.other}"}
    return line(f"The {event.side} side is now {now.get(event.relation, 'neutral')}.", "alarm")


@narrates(t.RulesChanged)
def _narrate_rules_changed(context: NarrationContext, event: t.RulesChanged) -> Narration:
    for key, systems in event.systems.items():
        if key in context.ships:
            context.ships[key] = evolve(context.ships[key], systems=systems)
    if event.rules is None:
        return None
    return line(f"The house rules are now: {rules_summary(event.rules)}.", "warn")


@narrates(t.TriggerChanged)
def _narrate_trigger_changed(context: NarrationContext, event: t.TriggerChanged) -> Narration:
    text = trigger_text(event.trigger, Cast(names=context.names), held=False)
    return Line((Span("GM: ", "accent"), Span(f"{_CHANGES[event.change]}: {as_sentence(text)}")))


@narrates(e.TerrainMoved)
def _narrate_terrain_moved(context: NarrationContext, event: e.TerrainMoved) -> Narration:
    return line(f"{event.terrain.name}: now {bands_text(event.terrain)}.", "warn")


@narrates(e.FiredBlind)
def _narrate_fired_blind(context: NarrationContext, event: e.FiredBlind) -> Narration:
    weapon = context.ships[event.ship].weapons[event.weapon]
    return line(
        f"{context.names[event.ship]} fires its {weapon} blind into band {event.band}.", "strong"
    )
