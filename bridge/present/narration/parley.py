"""The log's words for the events of a parley."""

from bridge.content.source import packaged
from bridge.core.seeded import Stream
from bridge.scenes.parley import events as e
from bridge.scenes.parley.contestants import COVER, KILL, SETTINGS, STUN, ThrownDie

from .line import Line, Span, as_sentence, line
from .registry import Narration, NarrationContext, add_sentence, narrates

_ESCALATIONS = {
    "department": "escalates with {name}",
    "asset": "escalates with {name}",
    "complication": "exploits a Complication: {name}",
    "distinction": "spends a Plot Point on {name}",
    "value": 'challenges {name}, acting against "{note}"',
}
_WEAPONS_DRAWN = {
    COVER: ", and gives covering fire",
    STUN: ", and draws a weapon set to stun",
    KILL: ", and draws a weapon set to kill",
}

add_sentence(e.Hindered, '"{distinction}" hinders {name}, who earns a Plot Point.', "courage")
add_sentence(e.Rerolled, "{name} calls on a Talent, {talent}, and rolls again.", "courage")
add_sentence(e.Declared, '{name}: "{words}"', "speech")
add_sentence(e.GaveIn, "{name} gives in, and leaves on their own terms.", "strong", person=True)
add_sentence(e.GaveIn, "{name} can do no more, and gives in.", "strong")
add_sentence(e.TakenOut, "{name} is taken out.", "strong", setting=0)
add_sentence(e.TakenOut, "{name} is shot down.", "alarm", setting=KILL, officer=True)
add_sentence(e.TakenOut, "{name} is killed.", "alarm", setting=KILL)
add_sentence(e.TakenOut, "{name} is stunned.", "alarm")
add_sentence(e.Died, "{name} dies.", "alarm")


def face_span(die: ThrownDie) -> Span:
    """Return a die's face. One that adds nothing is in round brackets, to show without colour."""
    if die.counts:
        return Span(f"[{die.face}]", "strong")
    return Span(f"({die.face})", "bad" if die.face == 1 else "dim")


@narrates(e.Intended)
def _narrate_intended(context: NarrationContext, event: e.Intended) -> Narration:
    role = "is the attacker" if event.attacks else "is the defender"
    return line(as_sentence(f"{event.name} {role}. Intent: {event.intent}"))


def _stock_words(event: e.Escalated) -> str:
    """Return the game's own words for an escalation. A speaker and trait always get the same."""
    card = event.card
    if card is None or event.setting:
        topic = SETTINGS[event.setting]
    else:
        topic = card.key if card.group == "department" else card.group
    stock: list[str] = packaged(__package__, "parley.toml")[topic]
    return Stream(0, f"{event.name}/{card.name if card else ''}").choice(stock)


@narrates(e.Escalated)
def _narrate_escalated(context: NarrationContext, event: e.Escalated) -> Narration:
    words = event.words or _stock_words(event)
    spoken = event.words or not words.startswith("(")
    return [
        _escalation_line(event),
        line(f'{event.name}: "{words}"' if spoken else words, "speech"),
    ]


def _escalation_line(event: e.Escalated) -> Line:
    """Return the line that says which trait or weapon a contestant escalates with."""
    card, setting = event.card, SETTINGS.get(event.setting)
    if card is None:
        return line(f"{event.name} sets the weapon to {setting}.", "warn")
    name = f'"{card.name}"' if card.group == "distinction" else card.name
    deed = _ESCALATIONS[card.group].format(name=name, note=card.note)
    drawn = _WEAPONS_DRAWN.get(event.setting, "")
    return line(as_sentence(f"{event.name} {deed}{drawn}"), "warn" if setting else "")


@narrates(e.Threw)
def _narrate_threw(context: NarrationContext, event: e.Threw) -> Narration:
    spans = [Span(f"{event.name} rolls ")]
    for at, die in enumerate(event.dice):
        spans += [Span(f"{', ' if at else ''}{die.label} d{die.sides} ", "dim"), face_span(die)]
    if event.stakes is None:
        verdict = Span(f"The stakes are {event.total}.", "strong")
    elif event.total > event.stakes:
        verdict = Span(f"That raises the stakes from {event.stakes} to {event.total}.", "strong")
    else:
        verdict = Span(f"A total of {event.total} does not beat {event.stakes}.", "warn")
    return Line((*spans, Span(". "), verdict))


@narrates(e.Complicated)
def _narrate_complicated(context: NarrationContext, event: e.Complicated) -> Narration:
    taken = f"the Complication {event.complication} d{event.sides}"
    if event.ones:
        cause = f"For rolling {'a one' if event.ones == 1 else f'{event.ones} ones'}"
        return line(f"{cause}, {event.name} takes {taken}, and gains a Plot Point.", "warn")
    return line(f"{event.name} takes {taken}.", "warn")


@narrates(e.Prevailed)
def _narrate_prevailed(context: NarrationContext, event: e.Prevailed) -> Narration:
    return line(as_sentence(f"{event.name} wins, and has their way: {event.intent}"))
