"""The questions that follow an order: a Speech's words, a made-up action, or "Are you sure?"."""

import re

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules import crew, speech, trigger_odds
from bridge.battle.rules.engine import BattleDecision, pool_size
from bridge.core.errors import Refused
from bridge.core.seating import Seat
from bridge.present.narration.line import count, percent
from bridge.present.questions import (
    PendingQuestion,
    QuestionSequence,
    Remark,
    TextQuestion,
    ask_dice_count,
    ask_number,
    ask_text,
    ask_to_confirm,
)

from .cautions import provoked_side
from .orders import figures
from .wording import order_text

# A shot that is expected to do this much damage should not be forgotten.
_GOOD_SHOT = 1.0
_SPEECH_PROMPT = (
    "Type the Speech, with a slash between its points, or its score from 0 to"
    f" {speech.MOST_POINTS} if it was made aloud. An empty line makes a Quick Speech"
)
_UNSCORED_SPEECH_PROMPT = (
    "Type the Speech, with a slash between its points. An empty line makes a Quick Speech"
)
_NO_OWN_SCORE = "alone on a tour you do not score your own Speech; type its words, or nothing"


def _ask_for_speech(
    decision: BattleDecision, quick: o.Speak, *, table_scores: bool
) -> QuestionSequence[o.Order]:
    """Ask for a Speech's words. If the table scores, it may give a score instead or after them."""
    ship = decision.battle.ships[quick.ship]

    def read(text: str) -> o.Speak:
        order = o.Speak(quick.ship, quick.officer, text) if text else quick
        if re.fullmatch(r"-?\d{1,5}", text):
            order = o.Speak(quick.ship, quick.officer, points=int(text))
        if order.points is not None and not table_scores:
            raise Refused(_NO_OWN_SCORE)
        if reason := decision.why_not(order):
            raise Refused(reason)
        return order

    def remark(order: o.Speak) -> Remark:
        if order.quick:
            mean = figures(decision.battle, order)["points"]
            return Remark(f"A Quick Speech earns {mean} Speech dice on average.")
        if order.points is not None:
            return Remark(f"Made aloud, for {count(order.points, 'point')}.", order.points)
        points = len(speech.new_points(ship, order.text or ""))
        rule = "A point needs three different words, and must be new."
        return Remark(f"That makes {count(points, 'point')}. {rule}", points)

    prompt = _SPEECH_PROMPT if table_scores else _UNSCORED_SPEECH_PROMPT
    order: o.Speak = yield PendingQuestion(TextQuestion(prompt, optional=True), read, remark)
    if order.text is None or not table_scores:
        return order
    points = len(speech.new_points(ship, order.text))
    prompt = f"That makes {count(points, 'point')}. Keep that, or type the table's own score"
    agreed = yield ask_number(prompt, 0, speech.MOST_POINTS, points)
    return order if agreed == points else evolve(order, points=agreed)


def _confirmation_question(decision: BattleDecision, seat: Seat, order: o.Order) -> str | None:
    """The question to confirm a surrender, an attack on a neutral or a wasted shot, or None."""
    if isinstance(order, o.Surrender):
        return "Surrender the ship? That ends its battle."
    if side := provoked_side(decision.battle, order):
        return f"The {side} side is neutral, and this makes an enemy of it. Go ahead?"
    if not isinstance(order, o.EndPhase) or decision.kind != "action":
        return None
    battle, ship = decision.battle, decision.battle.ships[decision.actor]
    if crew.holder(ship, "tactical") in seat.delegated:
        return None
    enemies = {enemy.id for enemy in battle.enemies(ship)}
    fired = (s for s in decision.legal() if isinstance(s, o.Fire))
    shots = [s for s in fired if s.aim == "hull" and s.target in enemies]
    rated = {s: trigger_odds.shot_odds(battle, s, pool_size(battle, s))[0] for s in shots}
    best = max(shots, key=lambda shot: rated[shot].damage, default=None)
    if best is None or (odds := rated[best]).damage < _GOOD_SHOT:
        return None
    return (
        f"{ship.spec.weapons[best.weapon].name} can still fire at {battle.ships[best.target].name}:"
        f" {odds.damage:.1f} damage on average, and {percent(odds.through)} to get through."
        " End the Action anyway?"
    )


def complete_order(
    decision: BattleDecision, seat: Seat, order: o.Order, *, table_scores: bool
) -> QuestionSequence[o.Order]:
    """Ask the questions that an order still needs, and return the finished order."""
    if reason := decision.why_not(order):
        raise Refused(reason)
    if isinstance(order, o.Speak):
        return (yield from _ask_for_speech(decision, order, table_scores=table_scores))
    if isinstance(order, o.Improvise):
        text = yield ask_text("What does the officer try to do?")
        return evolve(order, text=text, dice=(yield ask_dice_count("With how many dice?")))
    if doubt := _confirmation_question(decision, seat, order):
        yield ask_to_confirm(doubt, order_text(decision.battle, order))
    return order
