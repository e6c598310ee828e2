"""A scene's decision as numbered lines."""

from collections.abc import Callable

from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.records import Answer
from bridge.game.game import Game
from bridge.scenes.stage import StageDecision

from ..tui.scenes.kinds import presenter
from ..tui.scenes.party import caller, party_lines
from .questions import asked_through


class StageMenu:
    secret = False

    def __init__(self, game: Game, decision: StageDecision, ask: Callable[[str], str]) -> None:
        self.game, self.decision, self.ask = game, decision, ask
        self.stage, self.shows = decision.stage, presenter(decision.stage)
        self.offers = [offer for offer in self.shows.offers(self.stage) if not offer.why_not]
        self.suggested = game.suggestion()

    def lines(self, last: object = None, *, explain: bool = False) -> list[str]:
        """The decision, without the situation that the `last` one has already told."""
        known = last.shows.situation(last.stage) if isinstance(last, StageMenu) else []
        lines = [text for text in self.shows.situation(self.stage) if text not in known]
        who = caller(self.game, self.decision).replace(" · ", ", as ")
        lines.append(f"{who}: {self.shows.question(self.stage)}")
        for number, offer in enumerate(self.offers, 1):
            odds = f" ({offer.odds.replace(' · ', ', ')})" * bool(offer.odds)
            note = f" {offer.note}" * (explain and offer.note not in ("", offer.label))
            mark = " Suggested." * (offer.order == self.suggested)
            lines.append(f"{number:3}. {offer.label.rstrip('.')}{odds}.{note}{mark}")
        return lines

    def details(self) -> list[str]:
        return [*self.shows.situation(self.stage), *party_lines(self.game)]

    def hint(self) -> str:
        return self.shows.why(self.stage, self.suggested)

    def answer(self, text: str) -> Answer:
        if not text.rstrip(".").isdecimal():
            raise Refused(f"type a number from 1 to {len(self.offers)}, or help")
        offer = self.offers[limits.whole_number(text.rstrip("."), 1, len(self.offers)) - 1]
        return asked_through(offer.ask(), self.ask) if offer.ask else offer.order
