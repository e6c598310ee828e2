"""The presenter of a parley: its questions, its notes and its hints."""

from attrs import evolve

from bridge.core import limits
from bridge.core.records import Answer
from bridge.present.board import (
    Board,
)
from bridge.present.narration.line import percent
from bridge.present.offers import Offer
from bridge.present.questions import QuestionSequence, ask_text
from bridge.scenes.parley import ai
from bridge.scenes.parley.orders import (
    Declare,
    Escalate,
    GiveIn,
    StepForward,
)
from bridge.scenes.parley.rules import Parley

from .asking import any_words
from .parley_board import parley_board
from .parley_offers import parley_offers
from .parley_words import has_specialty, opponents_words, trait_text
from .stage import StagePresenter


def _ask_declaration() -> QuestionSequence[Answer]:
    """Ask what a contestant says or does, for the log alone."""
    return Declare((yield ask_text("What do you say or do?", limit=limits.SPEECH)))


def _ask_escalations_words(order: Escalate) -> QuestionSequence[Answer]:
    """Ask what a contestant says or does as they escalate, which they may leave to the game."""
    said = yield any_words("What do you say or do? Leave it empty for the game to say")
    return evolve(order, words=said)


class ParleyPresenter(StagePresenter):
    """Presents a parley."""

    name = topic = "Parley"
    picture = "table"

    def question(self, stage: Parley) -> str:
        if stage.phase == "speaker":
            if stage.speakers[1:]:
                return "Who speaks for the crew?"
            return "Only this officer can speak for the crew."
        if stage.phase == "fate":
            return "You are beaten by a weapon set to kill. Do you live or die?"
        if stage.phase == "talent":
            return "That roll does not take the lead. Do you use a Talent to reroll?"
        if stage.phase == "raise":
            behind = f"You are behind by {stage.gap}" if stage.gap else "You are tied"
            return f"{behind}. Roll {max(2, stage.gap + 1)} or more, or give in."
        aim = f"Roll more than {stage.other.total}" if stage.other.throws else "Set the stakes"
        return f"{aim}. Which Value do you argue from?" if stage.up.person else f"{aim}."

    def offers(self, stage: Parley) -> list[Offer]:
        return parley_offers(stage)

    def questions_for(self, order: Answer) -> QuestionSequence[Answer] | None:
        if isinstance(order, Escalate) and not order.words:
            return _ask_escalations_words(order)
        return _ask_declaration() if isinstance(order, Declare) else None

    def closing_lines(self, stage: Parley) -> list[str]:
        return [f"{stage.them.name}: {said}"] if (said := opponents_words(stage)) else []

    def footnotes(self, stage: Parley) -> list[str]:
        traits = ((who, each) for who in (stage.crew, stage.them) for each in who.cards.values())
        return [
            f"{who.name}'s Talent {trait.name} rerolls {trait.note.title() or 'any escalation'}."
            if trait.group == "talent"
            else f"{who.name} has {trait_text(trait)}."
            for who, trait in traits
            if trait.group == "talent" or has_specialty(trait)
        ]

    def board(self, stage: Parley) -> Board:
        return parley_board(stage)

    def hint_text(self, stage: Parley, order: Answer) -> str:
        if isinstance(order, Escalate):
            leads = percent(stage.chance_with_reroll(order))
            wins = percent(ai.win_chance_after(stage, order))
            return f"This takes the lead {leads} of the time. Your chance to win is about {wins}."
        if isinstance(order, GiveIn):
            return "No escalation is worth its price and the risk of being taken out."
        if isinstance(order, StepForward):
            return "This officer has the best chance to win the parley."
        return super().hint_text(stage, order)
