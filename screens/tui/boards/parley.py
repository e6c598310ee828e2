"""A parley's board: the two parties face to face, with the stakes between them."""

from functools import partial

from bridge.present.narration.line import Span
from bridge.present.scenes.parley import CardView, ParleyBoard, VoiceView
from bridge.present.scenes.stage import StageView

from ..kit.rows import (
    Row,
    beside,
    box,
    clip,
    fit,
    joined,
    row,
    split,
    spread,
    width,
    wrap,
)
from .prose import illustrated, more_key, prose_box

_CORE = ("value", "attribute", "department")
# The rows in which both parties can show every trait, with the stakes below them.
_ROOMY = 17
_THREE_COLUMNS = 60


def _card(voice: VoiceView, card: CardView, cells: int) -> Row:
    """A used trait has a tick. One that can no longer be thrown has no mark."""
    mark = Span("✓ ", "dim") if card.used else Span("  " if card.idle else "● ", _tone(voice))
    if card.challenged:
        mark = Span("✗ ", "warn")
    tone = "dim" if card.used or card.idle else ""
    name = f"Exploit: {card.name}" if card.group == "complication" and cells > 24 else card.name
    return spread(row(mark, Span(name, tone)), Span(card.dice, tone or "strong"), cells)


def _tone(voice: VoiceView) -> str:
    return "side0" if voice.officer else "side1"


def _columns(voice: VoiceView, cards: list[CardView], cells: int, across: int) -> list[Row]:
    """Read downwards, so that each group of four stays together."""
    gap = 2 if cells < _THREE_COLUMNS else 3
    wide, down = (cells - gap * (across - 1)) // across, -(-len(cards) // across)
    # The second column borrows room for a Specialty's die.
    lent = any(card.group == "department" and bool(card.note) for card in cards[down:])
    widths = wide - lent, wide + lent
    return [
        joined(map(partial(_card, voice), cards[y::down], widths), " " * gap) for y in range(down)
    ]


def _traits(voice: VoiceView, cells: int, room: int) -> list[Row]:
    core = [card for card in voice.cards if card.group in _CORE]
    rest = [card for card in voice.cards if card.group not in _CORE]
    if cells >= _THREE_COLUMNS:
        wide = (cells - 6) // 3
        top = [
            joined((_card(voice, card, wide) for card in core[y::4]), "   ")
            for y in range(min(4, len(core)))
        ]
        said = [c.note for c in voice.cards if c.group == "value" and c.used]
        quoted = [row(Span(f'"{text}"', "speech")) for text in said] or ([row("")] if top else [])
        for across in (1, 2):
            if len(rows := top + quoted + _columns(voice, rest, cells, across)) <= room:
                return rows
    if voice.throws:
        core = [card for card in core if card.used or card.group == "department"]
        rest = [card for card in rest if not card.idle]
    else:
        core, rest = core[:8], core[8:] + rest
    for across in (1, 2):
        rows = _columns(voice, core, cells, 2) + _columns(voice, rest, cells, across)
        if len(rows) <= room:
            break
    return rows


def _thrown(voice: VoiceView, cells: int) -> Row:
    if not voice.throws:
        return row(Span("Has not rolled", "dim"))
    dice = joined(([die.face for die in throw] for throw in voice.throws), Span("+", "dim"))
    total = Span(f" {voice.total} ", f"{_tone(voice)} reverse")
    if (over := width(dice) - (cells - width(total) - 1)) > 0:
        dice = row(Span("…", "dim"), split(dice, over + 1)[1])
    return spread(dice, total, cells)


def _history(voice: VoiceView, cells: int, room: int) -> list[Row]:
    """The latest throws, die by die, if there is room for them under a gap."""
    lines = [
        joined(row(Span(f"{die.label} ", "dim"), die.face) for die in throw)
        for throw in voice.throws
    ]
    lines = [clip(line, cells) for line in lines[max(0, len(lines) - room + 1) :]]
    return [*[[]] * (room - len(lines)), *lines]


def _party(voice: VoiceView, cells: int, height: int) -> list[Row]:
    inner, intent = cells - 4, Span(voice.intent, "accent")
    traits = _traits(voice, inner, height - 5)
    # The intent gives up its second row before a trait goes unseen.
    first, *rest = wrap(intent, inner)
    said = [first, clip(joined(rest, " "), inner)] if len(traits) <= height - 5 else [row(intent)]
    room = height - 3 - len(said)
    spare = max(0, room - len(traits))
    history = _history(voice, inner, spare) if inner >= _THREE_COLUMNS else [[]] * spare
    rows = [*said, *traits[:room], *history, _thrown(voice, inner)]
    facts = [Span(voice.plot_points, "courage"), Span(voice.weapon, "alarm")]
    return box(
        rows,
        cells,
        height,
        Span(f"▸ {voice.name}" if voice.up else voice.name, f"{_tone(voice)} strong"),
        right=Span(voice.role, "dim"),
        foot=joined(facts, " · "),
        foot_right=more_key("more", len(traits) > room),
        tone=_tone(voice) if voice.up else "frame",
    )


def _stakes(stage: StageView, cells: int) -> Row:
    """Each party's total grows outwards from the middle."""
    crew, them = stage.board.crew, stage.board.them
    high = max(crew.total, them.total)
    text = f"Stakes {high}" if crew.throws or them.throws else "No stakes yet"
    if stage.over:
        text = "◀ Prevails" if stage.board.won else "Prevails ▶"
    middle = fit(Span(text, "title"), 16 + cells % 2, "centre")
    side = (cells - width(middle)) // 2 - 1

    def bar(voice: VoiceView) -> Row:
        filled = voice.total * side // max(high, 30)
        return row(Span("■" * filled, _tone(voice)), Span("·" * (side - filled), "frame"))

    return row(" ", bar(crew)[::-1], middle, bar(them), " ")


def _roster(board: ParleyBoard, cells: int, height: int) -> list[Row]:
    intent, spare = Span(board.crew.intent, "accent"), height - 2 - len(board.speakers)
    # A large crew takes the gap, and then sends the intent into the frame.
    rows = [row(intent), row("")][: max(0, spare)]
    for name, best, facts in board.speakers:
        dice = (f"{trait} d{n}" if cells > _THREE_COLUMNS else f"d{n}" for trait, n in best)
        rows.append(spread(name, Span(" + ".join(dice), "strong"), cells - 4))
        if 2 * len(board.speakers) + 4 <= height:
            rows.append(row(Span(f"  {facts}", "dim")))
    return box(
        rows,
        cells,
        height,
        Span("The crew", "side0 strong"),
        foot="" if spare > 0 else intent,
        tone="side0",
    )


def _words(board: ParleyBoard, cells: int) -> list[Row]:
    said = row(Span(f"{board.them.name}: ", "side1 strong"), Span(board.words, "speech"))
    return [fit(line, cells, "centre") for line in wrap(said, cells - 2)[:2] if board.words]


def parley_rows(stage: StageView, cells: int, height: int) -> list[Row]:
    board: ParleyBoard = stage.board
    choosing, words = bool(board.speakers), _words(board, cells)
    told = len(illustrated(stage.picture, stage.passages, cells - 4, height)) + 2
    top = told if height - told >= _ROOMY else 0
    if choosing and stage.passages and not top:
        intents = [
            row(Span(name, f"{_tone(voice)} strong"), ": ", Span(voice.intent, "accent"))
            for name, voice in (("The crew", board.crew), (board.them.name, board.them))
        ]
        return [*prose_box(stage, cells, height - len(words), intents), *words]
    words = words[: max(0, height - top - 3 - len(board.speakers))]
    tall, half = height - top - 1 - len(words), cells // 2
    crew = _roster(board, half, tall) if choosing else _party(board.crew, half, tall)
    return [
        *(prose_box(stage, cells, top) if top else []),
        *beside(crew, _party(board.them, cells - half, tall)),
        _stakes(stage, cells),
        *words,
    ]
