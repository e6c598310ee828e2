"""Quoits drawn: the three pegs with this round's rings on them, and the score."""

from bridge.present.narration.line import Span
from bridge.present.scenes.quoits import QuoitsBoard, RingView
from bridge.present.scenes.stage import StageView

from ..kit.rows import Row, beside, box, fit, joined, paragraphs, row, spread

_RINGS = ("(══●══)", "(──○──)")
_CANCELLED = "(╌╌✗╌╌)"
_LANE = 11


def _peg(board: QuoitsBoard, peg: int, cells: int, height: int) -> list[Row]:
    rings = [
        Span(_CANCELLED, "dim")
        if ring.cancelled
        else Span(_RINGS[ring.thrower], f"side{ring.thrower}")
        for ring in board.rings
        if ring.rung and ring.peg == peg
    ]
    bare = height - 3 - len(rings)
    pole = [
        Span("▼ to deny" if peg == board.open_peg else "", "key"),
        *[Span("│", "strong")] * (bare - 1),
    ][:bare]
    base = (
        Span("▄▄▄▄█▄▄▄▄", "frame"),
        Span(f"{peg} points", "strong"),
        Span(f"on {board.pegs[peg]}+", "dim"),
    )
    return [fit(text, cells, "centre") for text in (*pole, *reversed(rings), *base)]


def _toss(ring: RingView) -> Row:
    if not ring.rung:
        return row(Span(f"[{ring.face}] –", "dim"))
    scored = Span(f"✗{ring.peg}", "dim") if ring.cancelled else Span(f"+{ring.peg}", "good")
    return row(Span(f"[{ring.face}]", "strong"), scored)


def _score(board: QuoitsBoard, at: int, cells: int) -> list[Row]:
    who, tone = board.throwers[at], f"side{at}"
    name = row(
        "▸ " if who.up else "  ", Span(who.name, f"strong {tone}"), Span(f" {who.bonus:+}", "dim")
    )
    filled = min(cells - 2, (cells - 2) * who.score // board.target)
    tosses = joined((_toss(ring) for ring in board.rings if ring.thrower == at), "  ")
    return [
        spread(name, Span(str(who.score), "strong"), cells),
        row("  ", Span("■" * filled, tone), Span("□" * (cells - 2 - filled), "dim")),
        spread(row("  ", tosses), Span("●○"[at] * who.in_hand, tone), cells),
    ]


def quoits_rows(stage: StageView, cells: int, height: int) -> list[Row]:
    board: QuoitsBoard = stage.board
    told = paragraphs(stage.passages, cells - 4)
    below = min(len(told) + 2, height - 12) if told and height > 14 else 0
    tall, wide = height - below, max(3 * _LANE + 4, cells * 21 // 40)
    pole = min(tall - 2, 12)
    pegs = beside(*(_peg(board, peg, (wide - 4) // 3, pole) for peg in board.pegs))
    lane = box([*[row("")] * (tall - 2 - pole), *pegs], wide, tall, Span("Rec deck", "title"))
    inner, gap = cells - wide - 4, [row("")] * ((tall - 8) // 3)
    scores = [*gap, *_score(board, 0, inner), *gap, *_score(board, 1, inner)]
    title, goal = Span(f"Round {stage.turn}", "title"), f"Play to {board.target}"
    old = Span("Last round's rings" if board.gathered else "", "dim")
    rows = beside(lane, box(scores, cells - wide, tall, title, right=goal, foot_right=old))
    return rows + (box(told, cells, below) if below else [])
