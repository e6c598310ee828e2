"""A scene's decision as numbered lines."""

from bridge.core import limits
from bridge.core.errors import Refused
from bridge.present.offers import DecisionView
from bridge.present.scenes.stage import StageView


class StageMenu:
    def __init__(self, stage: StageView, decision: DecisionView, party: tuple[str, ...]) -> None:
        self.stage, self.decision, self.party = stage, decision, party
        self.offers = [offer for offer in decision.offers if not offer.why_not]

    def lines(self, last: object = None, *, explain: bool = False) -> list[str]:
        """The decision, without the situation that the `last` one has already told."""
        known = last.stage.situation if isinstance(last, StageMenu) else ()
        lines = [text for text in self.stage.situation if text not in known]
        lines.append(f"{self.decision.caller.replace(' · ', ', as ')}: {self.decision.question}")
        for number, offer in enumerate(self.offers, 1):
            odds = f" ({offer.odds.replace(' · ', ', ')})" if offer.odds else ""
            note = f" {offer.note}" if explain and offer.note not in ("", offer.label) else ""
            mark = " Suggested." if offer.order == self.decision.suggested.order else ""
            lines.append(f"{number:3}. {offer.label.rstrip('.')}{odds}.{note}{mark}")
        return lines

    def details(self) -> list[str]:
        return [*self.stage.situation, *self.party]

    def order(self, text: str) -> object:
        """The order that a line means."""
        if not text.rstrip(".").isdecimal():
            raise Refused(f"type a number from 1 to {len(self.offers)}, or help")
        return self.offers[limits.whole_number(text.rstrip("."), 1, len(self.offers)) - 1].order
