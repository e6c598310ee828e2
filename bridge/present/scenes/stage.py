"""The view and the base presenter of every kind of scene but the battle."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from bridge.content.lines_and_pictures import picture_rows
from bridge.core.dice import Dice
from bridge.core.errors import Refused
from bridge.core.records import Answer
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.present import manual
from bridge.present.board import Board
from bridge.present.board_sentences import reference_sentences, situation_sentences
from bridge.present.narration.line import Span, as_sentence, count
from bridge.present.narration.scenes import outcome_text
from bridge.present.offers import Advice, DecisionView, Offer, Picks
from bridge.present.presenter import Frame, Hint, LoggedEvent, Presenter, SceneView
from bridge.present.questions import QuestionSequence
from bridge.present.sheets import sheet_lines
from bridge.scenes.party import Party
from bridge.scenes.stage import Stage, StageDecision

# How many seconds a playback stays on an event, and on a roll of the dice.
_EVENT_SECONDS, _ROLL_SECONDS = 0.5, 0.9


@frozen(kw_only=True)
class StageView(SceneView):
    """The view of any scene but a battle: its text, its picture and its board."""

    # What its kind is called, and the number of its section of the manual.
    name: str
    topic: int
    picture: tuple[str, ...]
    # None for a scene that is only its text.
    board: Board | None
    # Its choices are new each time and a matter of taste, so all are explained and none is
    # selected for the players.
    is_menu: bool
    # Sentences to look up, beyond those of the board.
    footnotes: tuple[str, ...]
    # Once it is over: its result, anything more to show, and what plain mode says as it closes.
    ending: str
    afterword: tuple[Span, ...]
    closing_lines: tuple[str, ...]

    @property
    def situation(self) -> tuple[str, ...]:
        """How things stand, in sentences."""
        return situation_sentences(self.board) if self.board else ()

    @property
    def reference(self) -> tuple[str, ...]:
        """The sentences that are said only when they are asked for."""
        return (*(reference_sentences(self.board) if self.board else ()), *self.footnotes)


def party_lines(party: Party, lead: str = "As the scene began, {} had") -> Iterator[str]:
    """Yield the party's Structure, and each officer's state and sheet, as lines of text."""
    structure = f"Structure {party.structure} of {party.ship_class.structure}"
    yield f"{lead.format(party.name)} {structure}."
    if party.lasting_names:
        yield f"Lasting: {', '.join(party.lasting_names)}."
    for station, member in party.members.items():
        sheet = party.crew.sheets[station]
        facts = [
            f"Health {member.health} of {sheet.health}",
            f"Courage {member.courage}",
            count(member.plot_points, "Plot Point"),
            *(f"the Complication {each.name} d{each.sides}" for each in member.complications),
            *(f"the Value {value} is challenged" for value in member.challenged),
        ]
        yield f"{sheet.name}, {sheet.post}: {'dead' if member.dead else ', '.join(facts)}."
        yield from (f"  {text}" for text in sheet_lines(party.crew, station))


def _caller(game: Game, decision: StageDecision) -> str:
    """Return whom a decision is put to: a player, an officer, the crew or the opposition."""
    if not decision.officer or game.progress is None:
        return "The opposition"
    if decision.shared:
        return "The crew"
    player = game.seating.of(decision.actor).players.get(decision.officer)
    officer = game.progress.party.crew.sheets[decision.officer].name
    return f"{player} · {officer}" if player else officer


class StagePresenter(Presenter):
    """The base of the presenter of any scene but a battle.

    A kind of scene overrides `question`, `offers` and `board`, and any other hook that it needs.
    The defaults suit a scene that is only its text.
    """

    # What the kind is called on screen, and a word from the heading of its section of the manual.
    name = ""
    topic = "Episodes"
    # The picture for a scene whose file names none.
    picture = "ship"
    is_menu = False

    def question(self, stage: Any) -> str:
        """Return the question that is put above the offers."""
        return ""

    def offers(self, stage: Any) -> list[Offer]:
        """Return an offer for each order of the waiting decision, allowed or not."""
        return []

    def board(self, stage: Any) -> Board | None:
        """Return what is shown of how things stand, or None if the scene is only its text."""
        return None

    def footnotes(self, stage: Any) -> list[str]:
        """Return sentences that a player can look up, beyond what the board shows."""
        return []

    def afterword(self, stage: Any) -> list[Span]:
        """Return the paragraphs that take the offers' place once the scene is over."""
        return []

    def closing_lines(self, stage: Any) -> list[str]:
        """Return what plain mode says as the scene closes, which is not in the log."""
        return []

    def hint_text(self, stage: Any, order: Answer) -> str:
        """Return why the AI suggests this order."""
        offer = next((offer for offer in self.offers(stage) if offer.order == order), None)
        if offer is None:
            return ""
        odds = offer.odds.replace(" · ", ", ")
        choice = f"{offer.label.rstrip('.')} ({odds})" if odds else offer.label
        return f"{as_sentence(choice)} {offer.note if offer.note != offer.label else ''}".strip()

    def questions_for(self, order: Answer) -> QuestionSequence[Answer] | None:
        """Return the questions that complete an order, such as the words of a log entry."""
        return None

    def view(self, scene: Stage, detail_levels: Mapping[str, str]) -> StageView:
        return StageView(
            kind=scene.KIND,
            title=scene.title,
            passages=tuple(scene.passages),
            turn=scene.turn,
            over=bool(scene.outcome),
            name=self.name,
            topic=manual.section_on(self.topic),
            picture=picture_rows(scene.picture or self.picture),
            board=self.board(scene),
            is_menu=self.is_menu,
            footnotes=tuple(self.footnotes(scene)),
            ending="" if self.is_menu else outcome_text(scene.outcome),
            afterword=tuple(self.afterword(scene)),
            closing_lines=tuple(self.closing_lines(scene)),
        )

    def status(self, game: Game, scene: Stage) -> str:
        if game.tour and game.over:
            return f"{scene.title}."
        ended = outcome_text(scene.outcome)
        return f"{scene.title}. {ended}." if ended else scene.title

    def frames(
        self,
        before: SceneView,
        after: SceneView,
        previous: Step,
        step: Step,
        events: Sequence[LoggedEvent],
    ) -> Iterator[Frame]:
        rolled = isinstance(step.answer, Dice)
        for _, lines in events:
            hold = 0 if not lines else _ROLL_SECONDS if rolled else _EVENT_SECONDS
            yield Frame(after, hold, lines)

    def _labelled_offers(self, decision: StageDecision) -> Iterator[Offer]:
        """Yield the scene's offers, each with its kind, manual section and station."""
        topic = manual.section_on(self.topic)
        for offer in self.offers(decision.stage):
            kind = offer.order.TAG if isinstance(offer.order, Answer) else ""
            yield evolve(offer, kind=kind, topic=topic, station=decision.officer)

    def decision(self, game: Game, decision: StageDecision) -> DecisionView:
        likely = game.suggestion(decision)
        return DecisionView(
            kind=decision.kind,
            actor=decision.actor,
            station=decision.officer,
            caller=_caller(game, decision),
            question=self.question(decision.stage),
            offers=tuple(self._labelled_offers(decision)),
            suggested=Advice(likely, likely),
        )

    def offer(
        self, decision: StageDecision, order: Answer, picks: Picks, detail_levels: Mapping[str, str]
    ) -> Offer:
        for offer in self._labelled_offers(decision):
            if offer.order == order:
                return offer
        raise Refused("that cannot be done now")

    def complete(
        self, game: Game, decision: StageDecision, order: Answer
    ) -> QuestionSequence[list[Answer]]:
        asking = self.questions_for(order)
        return [(yield from asking) if asking else order]

    def hint(self, game: Game, decision: StageDecision) -> Hint:
        order = game.suggestion(decision)
        return Hint(Advice(order, order, text=self.hint_text(decision.stage, order)))
