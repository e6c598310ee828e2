"""What the presenters of all these scenes share."""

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
from bridge.present.narration.line import count
from bridge.present.narration.scenes import outcome_text
from bridge.present.offers import Advice, DecisionView, Offer, Picks
from bridge.present.presenter import Frame, Presenter, SceneView, Told
from bridge.present.questions import Asking
from bridge.present.sheets import sheet_lines
from bridge.scenes.party import Party
from bridge.scenes.stage import Stage, StageDecision

_BEAT, _ROLL = 0.5, 0.9


@frozen(kw_only=True)
class StageView(SceneView):
    # What its kind is called, and its section of the manual.
    name: str
    topic: int
    # How things stand in sentences, and how it ended.
    situation: tuple[str, ...]
    ending: str
    # What the other party has just said.
    words: str
    picture: tuple[str, ...]
    # What its board draws, if that is more than its text.
    board: Any
    # More to look up, which is told only when it is asked for.
    reference: tuple[str, ...] = ()


def party_lines(party: Party, lead: str = "As the scene began, {} had") -> Iterator[str]:
    """What the ship and crew are carrying through an episode."""
    structure = f"Structure {party.structure} of {party.ship_class.structure}"
    yield f"{lead.format(party.name)} {structure}."
    for station, member in party.members.items():
        sheet = party.crew.sheets[station]
        facts = [
            f"Health {member.health} of {sheet.health}",
            f"Courage {member.courage}",
            count(member.plot_points, "Plot Point"),
            *(f"{each.name} d{each.sides}" for each in member.complications),
            *(f"{value} challenged" for value in member.challenged),
        ]
        yield f"{sheet.name}, {sheet.post}: {'dead' if member.dead else ', '.join(facts)}."
        yield from (f"  {text}" for text in sheet_lines(party.crew, station))


def _caller(game: Game, decision: StageDecision) -> str:
    """The player whose decision it is, or else the officer."""
    if not decision.officer or game.progress is None:
        return "The opposition"
    if decision.shared:
        return "The crew"
    player = game.seating.of(decision.actor).players.get(decision.officer)
    officer = game.progress.party.crew.sheets[decision.officer].name
    return f"{player} · {officer}" if player else officer


class StagePresenter(Presenter):
    """The defaults suit one that is only its text."""

    # The name of the kind, and a word from the heading of its section in docs/episodes.md.
    name = ""
    topic = "Episodes"
    # For a scene whose file names none.
    picture = "ship"

    def question(self, stage: Any) -> str:
        return ""

    def offers(self, stage: Any) -> list[Offer]:
        return []

    def situation(self, stage: Any) -> list[str]:
        return []

    def reference(self, stage: Any) -> list[str]:
        return []

    def words(self, stage: Any) -> str:
        return ""

    def board(self, stage: Any) -> object:
        return None

    def why(self, stage: Any, order: Answer) -> str:
        """Why the AI suggests this order."""
        offer = next((offer for offer in self.offers(stage) if offer.order == order), None)
        return ". ".join(filter(None, (offer.label, offer.odds, offer.note))) if offer else ""

    def ask(self, order: Answer) -> Asking[Answer] | None:
        """The questions that complete an order, such as the words of a log entry."""
        return None

    def view(self, scene: Stage, veils: Mapping[str, str]) -> StageView:
        return StageView(
            kind=scene.KIND,
            title=scene.title,
            passages=tuple(scene.passages),
            turn=scene.turn,
            over=bool(scene.outcome),
            name=self.name,
            topic=manual.section_on(self.topic),
            situation=tuple(self.situation(scene)),
            ending=outcome_text(scene.outcome),
            words=self.words(scene),
            picture=picture_rows(scene.picture or self.picture),
            board=self.board(scene),
            reference=tuple(self.reference(scene)),
        )

    def status(self, game: Game, scene: Stage) -> str:
        if game.tour and game.over:
            return f"{scene.title}."
        ended = outcome_text(scene.outcome)
        return f"{scene.title}. {ended}." if ended else scene.title

    def frames(
        self, before: SceneView, after: SceneView, previous: Step, step: Step, told: Sequence[Told]
    ) -> Iterator[Frame]:
        rolled = isinstance(step.answer, Dice)
        for at, (_, lines) in enumerate(told):
            hold = 0 if not lines else _ROLL if rolled else _BEAT
            yield Frame(after, hold, lines, fresh=not at and not rolled)

    def _offers(self, decision: StageDecision) -> Iterator[Offer]:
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
            offers=tuple(self._offers(decision)),
            suggested=Advice(likely, likely),
        )

    def offer(
        self, decision: StageDecision, order: Answer, picks: Picks, veils: Mapping[str, str]
    ) -> Offer:
        for offer in self._offers(decision):
            if offer.order == order:
                return offer
        raise Refused("that cannot be done now")

    def complete(self, game: Game, decision: StageDecision, order: Answer) -> Asking[list[Answer]]:
        asking = self.ask(order)
        return [(yield from asking) if asking else order]

    def hint(self, game: Game, decision: StageDecision) -> Advice:
        order = game.suggestion(decision)
        return Advice(order, order, text=self.why(decision.stage, order))
