"""Quoits on screen: the three pegs with this round's rings on them, and the score."""

from bridge.core.records import Answer
from bridge.present.narration.line import Span, percent
from bridge.scenes.quoits.rules import PEGS, RINGS, Quoits, Ring, Toss, chance, prospects
from bridge.scenes.stage import Stage

from ..kit.rows import Row, beside, box, fit, joined, paragraphs, row, spread
from .presenter import Offer, Presenter

_RINGS = ("(══●══)", "(──○──)")
_CANCELLED = "(╌╌✗╌╌)"
_LANE = 11


def _in_sight(stage: Quoits) -> list[Ring]:
    return stage.rings or stage.gathered


def _peg(stage: Quoits, peg: int, cells: int, height: int) -> list[Row]:
    rings = [
        Span(_CANCELLED, "dim")
        if ring.cancelled
        else Span(_RINGS[ring.thrower], f"side{ring.thrower}")
        for ring in _in_sight(stage)
        if ring.rung and ring.peg == peg
    ]
    is_open = peg == stage.open_peg and not stage.outcome
    bare = height - 3 - len(rings)
    pole = [Span("▼ to deny" * is_open, "key"), *[Span("│", "strong")] * (bare - 1)][:bare]
    base = (
        Span("▄▄▄▄█▄▄▄▄", "frame"),
        Span(f"{peg} points", "strong"),
        Span(f"on {PEGS[peg]}+", "dim"),
    )
    return [fit(text, cells, "centre") for text in (*pole, *reversed(rings), *base)]


def _toss(ring: Ring) -> Row:
    if not ring.rung:
        return row(Span(f"[{ring.face}] –", "dim"))
    scored = Span(f"✗{ring.peg}", "dim") if ring.cancelled else Span(f"+{ring.peg}", "good")
    return row(Span(f"[{ring.face}]", "strong"), scored)


def _score(stage: Quoits, at: int, cells: int) -> list[Row]:
    who, tone = stage.throwers[at], f"side{at}"
    up = stage.starter is not None and stage.up == at and not stage.outcome
    name = row(
        "▸ " if up else "  ", Span(who.name, f"strong {tone}"), Span(f" {who.bonus:+}", "dim")
    )
    filled = min(cells - 2, (cells - 2) * who.score // stage.target)
    in_hand = RINGS - sum(ring.thrower == at for ring in stage.rings)
    tosses = joined((_toss(ring) for ring in _in_sight(stage) if ring.thrower == at), "  ")
    return [
        spread(name, Span(str(who.score), "strong"), cells),
        row("  ", Span("■" * filled, tone), Span("□" * (cells - 2 - filled), "dim")),
        spread(row("  ", tosses), Span("●○"[at] * in_hand, tone), cells),
    ]


class QuoitsPage(Presenter):
    name = topic = "Quoits"
    least_rows, most_rows = 12, 20
    shows_text = False

    def question(self, stage: Quoits) -> str:
        ring = len(stage.rings) // 2 + 1
        return f"{stage.throwers[stage.up].name}, ring {ring} of {RINGS}. Which peg?"

    def offers(self, stage: Quoits) -> list[Offer]:
        bonus, other = stage.throwers[stage.up].bonus, stage.throwers[1 - stage.up]
        offers = []
        for peg, needed in PEGS.items():
            denies, answered = peg == stage.open_peg, len(stage.rings) < 2 * RINGS - 1
            note = f"d20{bonus:+}, {needed} or more." + f" Cancels their {peg}." * denies
            if answered:
                note += f" {other.name} could deny it: {percent(chance(other.bonus, peg))}."
            label = f"{peg} points" + ", and deny" * denies
            rings = chance(bonus, peg)
            odds = f"{percent(rings)} · worth {rings * peg * (1 + denies):.1f}"
            offers.append(Offer(label, Toss(peg), odds, note))
        return offers

    def situation(self, stage: Quoits) -> list[str]:
        scores = ", ".join(f"{who.name} {who.score}" for who in stage.throwers)
        other = stage.throwers[1 - stage.up].name
        just = [f"{other} has just scored on the {stage.open_peg} peg."] * bool(stage.open_peg)
        return [f"Round {stage.turn}, playing to {stage.target}: {scores}.", *just]

    def why(self, stage: Stage, order: Answer) -> str:
        assert isinstance(stage, Quoits)
        chances = (f"{percent(won)} with the {peg}" for peg, won in prospects(stage).items())
        return f"Your chance of the game is about {', '.join(chances)}."

    def board(self, stage: Quoits, cells: int, height: int) -> list[Row]:
        told = paragraphs(stage.passages, cells - 4)
        below = min(len(told) + 2, height - 12) if told and height > 14 else 0
        tall, wide = height - below, max(3 * _LANE + 4, cells * 21 // 40)
        pole = min(tall - 2, 12)
        pegs = beside(*(_peg(stage, peg, (wide - 4) // 3, pole) for peg in PEGS))
        lane = box([*[row("")] * (tall - 2 - pole), *pegs], wide, tall, Span("Rec deck", "title"))
        inner, gap = cells - wide - 4, [row("")] * ((tall - 8) // 3)
        scores = [*gap, *_score(stage, 0, inner), *gap, *_score(stage, 1, inner)]
        title, goal = Span(f"Round {stage.turn}", "title"), f"Play to {stage.target}"
        old = Span("Last round's rings" * (not stage.rings and bool(stage.gathered)), "dim")
        rows = beside(lane, box(scores, cells - wide, tall, title, right=goal, foot_right=old))
        return rows + (box(told, cells, below) if below else [])
