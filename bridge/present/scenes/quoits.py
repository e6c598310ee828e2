"""A game of quoits: its board of pegs and scores, and the three tosses with their odds."""

from bridge.core.records import Answer
from bridge.present.board import (
    Board,
    Fact,
    Figure,
    Figures,
    Gauge,
    Meter,
    Panel,
    SceneText,
    Section,
    Spans,
)
from bridge.present.narration.line import Span, count, listed, percent
from bridge.present.offers import Offer
from bridge.scenes.quoits.rules import PEGS, RINGS, Quoits, Toss, chance, win_chances_by_peg

from .stage import StagePresenter

# Each thrower's ring, and one that has been denied, as they lie on a peg.
_RING_PICTURES, _DENIED_RING = ("(══●══)", "(──○──)"), "(╌╌✗╌╌)"
# A peg has room for all of a round's rings.
_PEG_HEIGHT = 2 * RINGS


def _peg_figure(stage: Quoits, peg: int) -> Figure:
    """Return a peg with the rings that lie on it: this round's, or else the last round's."""
    rings = [
        Span(_DENIED_RING, "dim")
        if ring.cancelled
        else Span(_RING_PICTURES[ring.thrower], f"side{ring.thrower}")
        for ring in stage.rings or stage.gathered
        if ring.rung and ring.peg == peg
    ]
    can_deny = peg == stage.open_peg and not stage.outcome
    pole = [Span("│", "strong")] * (_PEG_HEIGHT - len(rings))
    rows = Span("▼ can deny" if can_deny else "", "key"), *pole, *reversed(rings)
    caption = Span(f"{peg} points", "strong"), Span(f"needs {PEGS[peg]}", "dim")
    rival = stage.throwers[1 - stage.up].name
    description = f"{rival} has just scored on the {peg}-point peg." if can_deny else ""
    return Figure((*rows, Span("▄▄▄█▄▄▄", "frame")), caption, description)


def _toss_results(stage: Quoits, thrower: int) -> Spans:
    """Return what each of a thrower's rings has scored, as in "scored 15, missed"."""
    spans: list[Span] = []
    for ring in (each for each in stage.rings or stage.gathered if each.thrower == thrower):
        scored = Span("denied", "warn") if ring.cancelled else Span(f"scored {ring.peg}", "good")
        spans += [Span(", ", "dim"), scored if ring.rung else Span("missed", "dim")]
    return tuple(spans[1:])


def _score_meter(stage: Quoits, at: int) -> Meter:
    """Return one thrower's score, with their bonus, their tosses and the rings left in hand."""
    who, tone = stage.throwers[at], f"side{at}"
    in_hand = RINGS - sum(ring.thrower == at for ring in stage.rings)
    return Meter(
        Span(who.name, f"strong {tone}"),
        Gauge("score", who.score, stage.target, tone),
        (Fact("", Span(f"{count(in_hand, 'ring')} left", tone)),),
        ((Span(f"{who.bonus:+} on every toss", "dim"),), _toss_results(stage, at)),
        active=stage.starter is not None and not stage.outcome and stage.up == at,
    )


class QuoitsPresenter(StagePresenter):
    """Presents a game of quoits."""

    name = topic = "Quoits"
    picture = "pegs"

    def question(self, stage: Quoits) -> str:
        return f"Ring {len(stage.rings) // 2 + 1} of {RINGS}. Which peg do you aim at?"

    def offers(self, stage: Quoits) -> list[Offer]:
        bonus, other = stage.throwers[stage.up].bonus, stage.throwers[1 - stage.up]
        offers = []
        for peg, needed in PEGS.items():
            denies, can_be_answered = peg == stage.open_peg, len(stage.rings) < 2 * RINGS - 1
            label, note = f"{peg} points", f"You need {needed} or more on d20{bonus:+}."
            if denies:
                label, note = f"{label}, and deny", f"{note} That cancels their {peg} points."
            if can_be_answered:
                theirs = percent(chance(other.bonus, peg))
                note += f" {other.name} could then deny you, with a chance of {theirs}."
            rings = chance(bonus, peg)
            odds = f"{percent(rings)} · gains {rings * peg * (1 + denies):.1f} on average"
            offers.append(Offer(label, Toss(peg), odds, note))
        return offers

    def hint_text(self, stage: Quoits, order: Answer) -> str:
        chances = [f"{percent(won)} at the {peg}" for peg, won in win_chances_by_peg(stage).items()]
        return f"Your chance to win the game, by the peg that you aim at: {listed(chances)}."

    def board(self, stage: Quoits) -> Board:
        is_gathered = bool(stage.gathered) and not stage.rings
        pegs = Panel(
            (Figures(tuple(_peg_figure(stage, peg) for peg in PEGS)),),
            Span("Rec deck", "title"),
            corner="showing last round's rings" if is_gathered else "",
        )
        scores = Panel(
            (_score_meter(stage, 0), _score_meter(stage, 1)),
            Span(f"Round {stage.turn}", "title"),
            corner=f"Play to {stage.target}",
        )
        text = Section((Panel((SceneText(with_picture=False),)),), priority=1, optional=True)
        return Board((Section((pegs, scores)), *([text] if stage.passages else [])))
