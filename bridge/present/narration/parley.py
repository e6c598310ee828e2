"""The words for a parley."""

from bridge.content.source import packaged
from bridge.core.seeded import Stream
from bridge.scenes.parley import events as e
from bridge.scenes.parley.contestants import KILL, SETTINGS, ThrownDie

from .line import Line, Span, line
from .telling import Cast, Narration, add_sentence, narrates

_ESCALATIONS = {
    "department": "turns to {name}",
    "asset": "brings {name} to bear",
    "complication": "presses on a weakness: {name}",
    "distinction": "spends a Plot Point on {name}",
    "value": 'challenges {name}, acting against "{note}"',
}

add_sentence(e.Hindered, '"{distinction}" hinders {name}, who earns a Plot Point.', "courage")
add_sentence(e.Rerolled, "{name} calls on a Talent, {talent}, and rolls again.", "courage")
add_sentence(e.Declared, '{name}: "{words}"', "speech")
add_sentence(e.GaveIn, "{name} gives in, and leaves on their own terms.", "strong", person=True)
add_sentence(e.GaveIn, "{name} is spent.", "strong")
add_sentence(e.TakenOut, "{name} is taken out.", "strong", setting=0)
add_sentence(e.TakenOut, "{name} is shot down.", "alarm", setting=KILL, officer=True)
add_sentence(e.TakenOut, "{name} is killed.", "alarm", setting=KILL)
add_sentence(e.TakenOut, "{name} is stunned.", "alarm")
add_sentence(e.Died, "{name} dies.", "alarm")


def sentence(text: str) -> str:
    return text if text.rstrip('"').endswith((".", "!", "?", "…")) else f"{text}."


def face(die: ThrownDie) -> Span:
    """A die's face. One that adds nothing is in round brackets, to show without colour."""
    if die.counts:
        return Span(f"[{die.face}]", "strong")
    return Span(f"({die.face})", "bad" if die.face == 1 else "dim")


@narrates(e.Intended)
def _intended(n: Cast, event: e.Intended) -> Narration:
    role = "attacks" if event.attacks else "defends"
    return line(sentence(f"{event.name} {role}. Intent: {event.intent}"))


def _stock_words(event: e.Escalated) -> str:
    """Words for whoever gives none. The same speaker and trait always get the same."""
    card = event.card
    if card is None or event.setting:
        shelf = SETTINGS[event.setting]
    else:
        shelf = card.key if card.group == "department" else card.group
    stock: list[str] = packaged(__package__, "parley.toml")[shelf]
    return Stream(0, f"{event.name}/{card.name if card else ''}").choice(stock)


@narrates(e.Escalated)
def _escalated(n: Cast, event: e.Escalated) -> Narration:
    words = event.words or _stock_words(event)
    spoken = event.words or not words.startswith("(")
    return [_deed(event), line(f'{event.name}: "{words}"' if spoken else words, "speech")]


def _deed(event: e.Escalated) -> Line:
    card, setting = event.card, SETTINGS.get(event.setting)
    if card is None:
        return line(f"{event.name} sets the weapon to {setting}.", "warn")
    name = f'"{card.name}"' if card.group == "distinction" else card.name
    deed = _ESCALATIONS[card.group].format(name=name, note=card.note)
    drawn = f", and draws a weapon: {setting}" if setting else ""
    return line(sentence(f"{event.name} {deed}{drawn}"), "warn" if setting else "")


@narrates(e.Threw)
def _threw(n: Cast, event: e.Threw) -> Narration:
    spans = [Span(f"{event.name} rolls ")]
    for at, die in enumerate(event.dice):
        spans += [Span(f"{', ' if at else ''}{die.label} d{die.sides} ", "dim"), face(die)]
    if event.stakes is None:
        verdict = Span(f"The stakes are {event.total}.", "strong")
    elif event.total > event.stakes:
        verdict = Span(f"That raises {event.stakes} to {event.total}.", "strong")
    else:
        verdict = Span(f"{event.total} does not beat {event.stakes}.", "warn")
    return Line((*spans, Span(". "), verdict))


@narrates(e.Complicated)
def _complicated(n: Cast, event: e.Complicated) -> Narration:
    taken = f"a Complication, {event.complication} d{event.sides}"
    if event.ones:
        cause = f"For rolling {'a one' if event.ones == 1 else f'{event.ones} ones'}"
        return line(f"{cause}, {event.name} takes {taken}, and a Plot Point.", "warn")
    return line(f"{event.name} takes {taken}.", "warn")


@narrates(e.Prevailed)
def _prevailed(n: Cast, event: e.Prevailed) -> Narration:
    return line(sentence(f"{event.name} prevails: {event.intent}"))
