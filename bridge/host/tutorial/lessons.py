"""The coach. Which lesson is due follows from the game's history, so undo and resume just work."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules import engine, speech
from bridge.battle.rules.engine import BattleDecision
from bridge.core.errors import Refused
from bridge.core.records import Answer
from bridge.game.game import Game
from bridge.game.history import PERSON
from bridge.present.battle import orders
from bridge.present.battle.choices import split_picks
from bridge.present.battle.course import Course, course_of
from bridge.present.battle.differences import line_text
from bridge.present.battle.presenter import BattlePresenter, ShipDecisionView
from bridge.present.offers import Advice, Offer, Picks
from bridge.present.questions import QuestionSequence

from . import basics, full_bridge
from .script import ENEMY_TRADE, PLAYERS_SHIP, Lesson, NextStep, Tutorial

TUTORIALS = {basics.TITLE: basics.TUTORIAL, full_bridge.TITLE: full_bridge.TUTORIAL}
LAST_TASK = "Finish the Sparrow. {battle.hint} gives a hint, and {page.rules} opens the rule."


def tutorial_of(game: Game) -> Tutorial:
    """The tutorial that a game is playing."""
    return TUTORIALS.get(game.title, basics.TUTORIAL)


def _answer(lesson: Lesson, decision: BattleDecision) -> tuple[o.Order, ...]:
    """The orders that complete a lesson here. A recharge uses the dice of whoever made the
    Speech.
    """
    (first, *_), ship = lesson.answer, decision.battle.ships[PLAYERS_SHIP]
    if not isinstance(first, o.Recharge) or not ship.speech_dice:
        return lesson.answer
    boxes = speech.rechargeable(decision.battle, ship, first.arc)
    return (evolve(first, officer=ship.speech_dice[0], boxes=boxes),)


def current_lesson(game: Game) -> Lesson | None:
    """The lesson that the player has yet to do at the waiting decision, or None."""
    steps, decision = game.played, game.waiting
    if not isinstance(decision, BattleDecision):
        return None
    given = [
        (step.answer, before.state)
        for before, step in pairwise(steps)
        if step.by == PERSON and isinstance(step.answer, o.Order)
    ]
    for lesson in tutorial_of(game).lessons:
        now = (lesson.turn, lesson.kind) == (decision.battle.turn, decision.kind)
        same = [(a, b) for a, b in given if (b.turn, b.phase) == (lesson.turn, lesson.kind)]
        possible = now and (lesson.turn == 1 or not decision.why_not(_answer(lesson, decision)[0]))
        if possible and not any(lesson.done_by(*each) for each in same):
            return lesson
    return None


class Coaching(NamedTuple):
    """What the coach says just now. Keys are written as their ids in braces."""

    title: str
    text: str
    task: str
    station: str = ""


def coaching(game: Game) -> Coaching:
    """What the coach says at the waiting decision."""
    tutorial = tutorial_of(game)
    if (lesson := current_lesson(game)) is None:
        return Coaching("On your own", tutorial.parting, LAST_TASK)
    title = f"{tutorial.lessons.index(lesson) + 1} of {len(tutorial.lessons)}: {lesson.title}"
    return Coaching(title, lesson.text, lesson.task, lesson.station)


def hint(game: Game, decision: BattleDecision) -> Advice | None:
    """The orders that the current lesson asks for, as a hint, or None if no lesson is due."""
    if (lesson := current_lesson(game)) is None:
        return None
    order, *_ = answer = _answer(lesson, decision)
    text = f"{', '.join(line_text(decision.battle, answer))}, as the coach asks"
    if lesson.kind == "movement":
        course = course_of(PLAYERS_SHIP, answer)
        return Advice(course, course, text=text)
    return Advice(order, *split_picks(decision, order), text)


def next_step(game: Game) -> NextStep | None:
    """What to play next if this game is a tutorial, even one whose coach was dismissed."""
    drilled = game.title in TUTORIALS and not game.seating.ranked
    return tutorial_of(game).next_step if drilled else None


def check_follows_lesson(game: Game, answers: Sequence[Answer]) -> None:
    """Raise Refused unless these answers do the lesson's task. A course is judged by where it
    ends.
    """
    if lesson := current_lesson(game):
        battle, (*leading, last) = game.state.copy(), answers
        for order in leading:
            engine.apply(battle, order)
        if not isinstance(last, o.Order) or not lesson.done_by(last, battle):
            raise Refused(f"not yet. {lesson.task}")


def _scripted_guess(decision: BattleDecision) -> Picks:
    """The pick of the Initiative dice that the enemy will roll, while the script decides that."""
    if (decision.battle.turn, decision.kind) != (1, "initiative"):
        return {}
    return {"rival": str(engine.pool_size(decision.battle, ENEMY_TRADE))}


class CoachedPresenter(BattlePresenter):
    """The presenter of a tutorial's battle.

    The odds of its first trade assume the enemy's real dice, and it never asks "Are you sure?" of
    a lesson's order.
    """

    def decision(self, game: Game, decision: BattleDecision) -> ShipDecisionView:
        view, guess = super().decision(game, decision), _scripted_guess(decision)
        offers = (
            orders.offer(decision, each.order, guess) if isinstance(each.order, o.Trade) else each
            for each in view.offers
        )
        return evolve(view, offers=tuple(offers)) if guess else view

    def offer(
        self,
        decision: BattleDecision,
        order: o.Order | Course,
        picks: Picks,
        detail_levels: Mapping[str, str],
    ) -> Offer:
        return super().offer(decision, order, {**_scripted_guess(decision), **picks}, detail_levels)

    def complete(
        self, game: Game, decision: BattleDecision, order: o.Order | Course
    ) -> QuestionSequence[list[Answer]]:
        lesson = current_lesson(game)
        if lesson and isinstance(order, o.EndPhase) and lesson.done_by(order, game.state):
            return [order]
        return (yield from super().complete(game, decision, order))
