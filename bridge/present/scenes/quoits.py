"""Quoits as a board, and the three tosses with their odds."""

from typing import NamedTuple

from attrs import frozen

from bridge.core.records import Answer
from bridge.present.narration.line import percent
from bridge.present.offers import Offer
from bridge.scenes.quoits.rules import PEGS, RINGS, Quoits, Toss, chance, win_chances_by_peg

from .stage import StagePresenter


class RingView(NamedTuple):
    thrower: int
    peg: int
    face: int
    rung: bool
    cancelled: bool


class ThrowerView(NamedTuple):
    name: str
    bonus: int
    score: int
    in_hand: int
    up: bool


@frozen
class QuoitsBoard:
    throwers: tuple[ThrowerView, ...]
    # The total that rings each peg, and the peg that a ring would now deny.
    pegs: dict[int, int]
    open_peg: int
    # This round's, or until its first toss the last round's.
    rings: tuple[RingView, ...]
    gathered: bool
    target: int


class QuoitsPresenter(StagePresenter):
    name = topic = "Quoits"
    picture = "pegs"

    def question(self, stage: Quoits) -> str:
        ring = len(stage.rings) // 2 + 1
        return f"{stage.throwers[stage.up].name}, ring {ring} of {RINGS}. Which peg?"

    def offers(self, stage: Quoits) -> list[Offer]:
        bonus, other = stage.throwers[stage.up].bonus, stage.throwers[1 - stage.up]
        offers = []
        for peg, needed in PEGS.items():
            denies, answered = peg == stage.open_peg, len(stage.rings) < 2 * RINGS - 1
            label, note = f"{peg} points", f"d20{bonus:+}, {needed} or more."
            if denies:
                label, note = f"{label}, and deny", f"{note} Cancels their {peg}."
            if answered:
                note += f" {other.name} could deny it: {percent(chance(other.bonus, peg))}."
            rings = chance(bonus, peg)
            odds = f"{percent(rings)} · worth {rings * peg * (1 + denies):.1f}"
            offers.append(Offer(label, Toss(peg), odds, note))
        return offers

    def situation(self, stage: Quoits) -> list[str]:
        scores = ", ".join(f"{who.name} {who.score}" for who in stage.throwers)
        other = stage.throwers[1 - stage.up].name
        just = [f"{other} has just scored on the {stage.open_peg} peg."] if stage.open_peg else []
        return [f"Round {stage.turn}, playing to {stage.target}: {scores}.", *just]

    def why(self, stage: Quoits, order: Answer) -> str:
        chances = (
            f"{percent(won)} with the {peg}" for peg, won in win_chances_by_peg(stage).items()
        )
        return f"Your chance of the game is about {', '.join(chances)}."

    def board(self, stage: Quoits) -> QuoitsBoard:
        playing = stage.starter is not None and not stage.outcome
        in_hand = [RINGS - sum(ring.thrower == at for ring in stage.rings) for at in (0, 1)]
        throwers = tuple(
            ThrowerView(who.name, who.bonus, who.score, in_hand[at], playing and stage.up == at)
            for at, who in enumerate(stage.throwers)
        )
        lying = stage.rings or stage.gathered
        rings = tuple(RingView(r.thrower, r.peg, r.face, r.rung, r.cancelled) for r in lying)
        open_peg, gathered = 0 if stage.outcome else stage.open_peg, bool(rings) and not stage.rings
        return QuoitsBoard(throwers, dict(PEGS), open_peg, rings, gathered, stage.target)
