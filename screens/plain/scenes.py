"""Plain mode's menu for any scene but a battle: its board in sentences, and numbered offers."""

from bridge.core.errors import Refused
from bridge.present.offers import AnyOrder, DecisionView, Offer, OfferGroup
from bridge.present.scenes.stage import StageView

from .questions import ask_further, chosen_entry


class StageMenu:
    """One decision of a scene as numbered lines, and the order that a typed reply means."""

    def __init__(self, stage: StageView, decision: DecisionView, party: tuple[str, ...]) -> None:
        self.stage, self.decision, self.party = stage, decision, party
        # For each number, its offer or a group's.
        found: dict[object, list[Offer]] = {}
        for at, offer in enumerate(decision.offers):
            if not offer.why_not:
                found.setdefault(offer.group or at, []).append(offer)
        self.entries = list(found.values())

    def _line(
        self, number: int, entry: Offer | OfferGroup, offers: list[Offer], explain: bool
    ) -> str:
        """Return the numbered line of an offer or a group. With `explain`, it has the note."""
        odds = f" ({entry.odds.replace(' · ', ', ')})" if entry.odds else ""
        noted = explain and isinstance(entry, Offer) and entry.note not in entry.label
        first, *rest = f" {offers[0].note}".split("\n") if noted else [""]
        suggested = any(offer.order == self.decision.suggested.order for offer in offers)
        mark = " Suggested." if suggested else ""
        below = "".join(f"\n     {text}" for text in rest)
        return f"{number:3}. {entry.label.rstrip('.')}{odds}.{first}{mark}{below}"

    def lines(self, last: object = None, *, explain: bool = False) -> list[str]:
        """Return the board's sentences that the `last` menu did not have, and the decision."""
        explain = explain or self.stage.is_menu
        known = last.stage.situation if isinstance(last, StageMenu) else ()
        lines = [text for text in self.stage.situation if text not in known]
        lines.append(f"{self.decision.caller.replace(' · ', ', as ')}: {self.decision.question}")
        for number, offers in enumerate(self.entries, 1):
            lines.append(self._line(number, offers[0].group or offers[0], offers, explain))
        return lines

    def details(self) -> list[str]:
        """Return all that `look` says: the whole board, and the party's sheets."""
        return [*self.stage.situation, *self.stage.reference, *self.party]

    def order(self, text: str) -> AnyOrder:
        """Return the order that a typed line picks. For a group, this asks which of its offers."""
        labels = [(first.group or first).label for first, *_ in self.entries]
        offers = self.entries[_position(text, labels)]
        if (group := offers[0].group) is None:
            return offers[0].order
        lines = [self._line(n, each, [each], explain=False) for n, each in enumerate(offers, 1)]
        if reply := ask_further("\n".join([f"{group.question} Type a number, or cancel.", *lines])):
            return offers[_position(reply, [each.label for each in offers])].order
        suggested = (each for each in offers if each.order == self.decision.suggested.order)
        return next(suggested, offers[0]).order


def _position(text: str, labels: list[str]) -> int:
    """Return the position of the label that a reply picks. Raises Refused, pointing to help."""
    try:
        return chosen_entry(text, labels)
    except Refused as refusal:
        raise Refused(f"{refusal}, or help") from None
