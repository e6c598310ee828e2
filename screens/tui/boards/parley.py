"""A parley's board: the two parties face to face, with the stakes between them."""

from functools import partial

from bridge.present.narration.line import Span, count
from bridge.present.narration.parley import face
from bridge.scenes.parley.pools import opening_dice, strongest
from bridge.scenes.parley.rules import Parley
from bridge.scenes.parley.voices import COVER, SETTINGS, SPECIALTY, Card, Voice

from ..kit.rows import (
    Row,
    beside,
    box,
    clip,
    fit,
    joined,
    paragraphs,
    row,
    split,
    spread,
    width,
    wrap,
)

_CORE = ("value", "attribute", "department")
# The rows in which both parties can show every trait, with the stakes below them.
_ROOMY = 17
_THREE_COLUMNS = 60
_MEASURE = 110


def card_text(card: Card) -> str:
    specialty = f" with {card.note} d{SPECIALTY}" * bool(card.group == "department" and card.note)
    return f"{card.name} d{card.sides}{specialty}"


def _card(voice: Voice, card: Card, cells: int) -> Row:
    """A used trait has a tick. One that can no longer be thrown has no mark."""
    used = card.key in voice.used
    idle = bool(voice.throws) and card.group in ("value", "attribute") and not used
    mark = Span("✓ ", "dim") if used else Span("  " if idle else "● ", _tone(voice))
    if card.name in voice.challenged and card.group == "value":
        mark = Span("✗ ", "warn")
    tone = "dim" if used or idle else ""
    die = f"d{card.sides}" + f"+d{SPECIALTY}" * bool(card.group == "department" and card.note)
    name = f"{'Exploit: ' * (card.group == 'complication' and cells > 24)}{card.name}"
    return spread(row(mark, Span(name, tone)), Span(die, tone or "strong"), cells)


def _tone(voice: Voice) -> str:
    return "side0" if voice.station else "side1"


def _columns(voice: Voice, cards: list[Card], cells: int, across: int) -> list[Row]:
    """Read downwards, so that each group of four stays together."""
    gap = 2 if cells < _THREE_COLUMNS else 3
    wide, down = (cells - gap * (across - 1)) // across, -(-len(cards) // across)
    # The second column borrows room for a Specialty's die.
    lent = any(card.group == "department" and bool(card.note) for card in cards[down:])
    widths = wide - lent, wide + lent
    return [
        joined(map(partial(_card, voice), cards[y::down], widths), " " * gap) for y in range(down)
    ]


def _traits(voice: Voice, cells: int, room: int) -> list[Row]:
    core = voice.held(*_CORE)
    rest = [card for card in voice.cards.values() if card not in core]
    if cells >= _THREE_COLUMNS:
        wide = (cells - 6) // 3
        top = [
            joined((_card(voice, card, wide) for card in core[y::4]), "   ")
            for y in range(min(4, len(core)))
        ]
        said = [c.note for c in voice.held("value") if c.key in voice.used]
        quoted = [row(Span(f'"{text}"', "speech")) for text in said] or [row("")] * bool(top)
        for across in (1, 2):
            if len(rows := top + quoted + _columns(voice, rest, cells, across)) <= room:
                return rows
    if voice.throws:
        core = [card for card in core if card.key in voice.used or card.group == "department"]
    else:
        core, rest = core[:8], core[8:] + rest
    for across in (1, 2):
        rows = _columns(voice, core, cells, 2) + _columns(voice, rest, cells, across)
        if len(rows) <= room:
            break
    return rows


def _thrown(voice: Voice, cells: int) -> Row:
    if not voice.throws:
        return row(Span("Has not rolled", "dim"))
    dice = joined(([face(die) for die in throw] for throw in voice.throws), Span("+", "dim"))
    total = Span(f" {voice.total} ", f"{_tone(voice)} reverse")
    if (over := width(dice) - (cells - width(total) - 1)) > 0:
        dice = row(Span("…", "dim"), split(dice, over + 1)[1])
    return spread(dice, total, cells)


def _history(voice: Voice, cells: int, room: int) -> list[Row]:
    """The latest throws, die by die, if there is room for them under a gap."""
    lines = [
        joined(row(Span(f"{die.label} d{die.sides} ", "dim"), face(die)) for die in throw)
        for throw in voice.throws
    ]
    lines = [clip(line, cells) for line in lines[max(0, len(lines) - room + 1) :]]
    return [*[[]] * (room - len(lines)), *lines]


def _party(stage: Parley, voice: Voice, cells: int, height: int) -> list[Row]:
    inner, intent = cells - 4, Span(voice.intent, "accent")
    traits = _traits(voice, inner, height - 5)
    # The intent gives up its second row before a trait goes unseen.
    first, *rest = wrap(intent, inner)
    said = [first, clip(joined(rest, " "), inner)] if len(traits) <= height - 5 else [row(intent)]
    room = height - 3 - len(said)
    spare = max(0, room - len(traits))
    history = _history(voice, inner, spare) if inner >= _THREE_COLUMNS else [[]] * spare
    rows = [*said, *traits[:room], *history, _thrown(voice, inner)]
    facts = [Span(count(voice.plot_points, "Plot Point") * voice.person, "courage")]
    if voice.setting:
        facts.append(Span("weapon: " * (voice.setting > COVER) + SETTINGS[voice.setting], "alarm"))
    up = voice is stage.up and not stage.outcome
    return box(
        rows,
        cells,
        height,
        Span(f"{'▸ ' * up}{voice.name}", f"{_tone(voice)} strong"),
        right=Span(
            "dead" if voice.dead else "attacks" if stage.attacks(voice) else "defends", "dim"
        ),
        foot=joined(facts, " · "),
        foot_right=Span("i more" * (len(traits) > room), "key", "inspect"),
        tone=_tone(voice) if up else "frame",
    )


def _stakes(stage: Parley, cells: int) -> Row:
    """Each party's total grows outwards from the middle."""
    crew, them = stage.crew, stage.them
    high = max(crew.total, them.total)
    text = f"Stakes {high}" if crew.throws or them.throws else "No stakes yet"
    if stage.outcome:
        text = "◀ Prevails" if stage.outcome == "won" else "Prevails ▶"
    middle = fit(Span(text, "title"), 16 + cells % 2, "centre")
    side = (cells - width(middle)) // 2 - 1

    def bar(voice: Voice) -> Row:
        filled = voice.total * side // max(high, 30)
        return row(Span("■" * filled, _tone(voice)), Span("·" * (side - filled), "frame"))

    return row(" ", bar(crew)[::-1], middle, bar(them), " ")


def _prose(stage: Parley, lines: list[Row], cells: int, height: int, below: list[Row]) -> list[Row]:
    room, margin = height - 2 - len(below), " " * ((cells - 4 - min(_MEASURE, cells - 6)) // 2)
    more = Span("i reads on" * (len(lines) > room), "key", "inspect")
    rows = [*lines[:room], *[[]] * (len(lines) < room and bool(below)), *below]
    rows = [*[[]] * ((height - 2 - len(rows)) // 2), *(row(margin, line) for line in rows)]
    return box(rows, cells, height, Span(stage.title, "title"), foot_right=more)


def _roster(stage: Parley, cells: int, height: int) -> list[Row]:
    rows = [row(Span(stage.crew.intent, "accent")), row("")]
    for voice in stage.speakers:
        best = opening_dice(voice, strongest(voice))
        named = cells > _THREE_COLUMNS
        dice = Span(" + ".join(f"{die.name} " * named + f"d{die.sides}" for die in best), "strong")
        burdens = (f"{each.name} d{each.sides}" for each in voice.complications)
        rows.append(spread(voice.name, dice, cells - 4))
        if 2 * len(stage.speakers) + 4 <= height:
            facts = (count(voice.plot_points, "Plot Point"), *burdens)
            rows.append(row(Span(f"  {', '.join(facts)}", "dim")))
    return box(rows, cells, height, Span("The crew", "side0 strong"), tone="side0")


def board(stage: Parley, cells: int, height: int) -> list[Row]:
    lines = paragraphs(stage.passages, min(_MEASURE, cells - 6))
    choosing = stage.phase == "speaker"
    if choosing and lines and height - _ROOMY < len(lines) + 2:
        intents = [
            row(Span(name, f"{_tone(voice)} strong"), ": ", Span(voice.intent, "accent"))
            for name, voice in (("The crew", stage.crew), (stage.them.name, stage.them))
        ]
        return _prose(stage, lines, cells, height, intents)
    top = min(len(lines) + 2, height - _ROOMY) if lines and height - _ROOMY > 2 else 0
    tall, half = height - top - 1, cells // 2
    crew = _roster(stage, half, tall) if choosing else _party(stage, stage.crew, half, tall)
    return [
        *(_prose(stage, lines, cells, top, []) if top else []),
        *beside(crew, _party(stage, stage.them, cells - half, tall)),
        _stakes(stage, cells),
    ]
