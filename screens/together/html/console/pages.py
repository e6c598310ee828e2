"""Rendering a phone's page, as the HTML that its socket is sent."""

from collections.abc import Iterator
from functools import cache

from attrs import evolve
from jinja2 import Environment

from bridge.host.players import ONLOOKER
from bridge.host.together.room import Room
from bridge.host.together.roster import SeatClaim
from bridge.present.battle.odds_text import figure_text
from bridge.present.offers import BattleOffer, Choice, Offer, Option

from ..templates import templates
from .session import PhoneSession, button_id

_CHOICE_HEADINGS = {
    "aim": "Aim at",
    "way": "Choose one",
    "band": "Fire into",
    "cap": "Repair limit",
    "boxes": "Each Speech die restores a box. Spend",
    "courage": "Spend 1 Courage for more dice",
    "speech": "Speech dice to add",
    "hinder": "Let an Aspect hinder you: lose 2 dice, and regain 1 Courage",
}


def _brief_terms(offer: Offer) -> str:
    """An offer's cost and odds for the confirm bar, where a shot has only its damage."""
    if not isinstance(offer, BattleOffer) or offer.weapon is None:
        return offer.terms
    return evolve(
        offer, odds=figure_text(offer.main_figure, offer.figures[offer.main_figure])
    ).terms


def _options_with_odds(
    session: PhoneSession, listed: Offer, choice: Choice
) -> Iterator[tuple[Option, str]]:
    """Yield each option of a choice with its note. For Courage, that is the odds that it gives."""
    for option in choice.options:
        offer = (
            session.with_picks(listed, courage=option.value) if choice.name == "courage" else None
        )
        if isinstance(offer, BattleOffer) and offer.main_figure:
            yield option, figure_text(offer.main_figure, offer.figures[offer.main_figure])
        else:
            yield option, ""


@cache
def _templates() -> Environment:
    """The shared environment, with what only the console's templates use."""
    made = templates()
    made.globals |= {"CHOICE_HEADINGS": _CHOICE_HEADINGS, "button_id": button_id}
    made.globals |= {"options": _options_with_odds, "brief_terms": _brief_terms}
    return made


def joining(room: Room, claim: SeatClaim | None) -> str:
    """The page of a phone without a seat. `claim` is its last "That is me"."""
    shown = {"claim": claim, "is_asking": claim in room.claims}
    return (
        _templates().get_template("console/joining.html").render(shown, now=room.snapshot(ONLOOKER))
    )


def seated_page(session: PhoneSession) -> str:
    """The page of a phone that has a seat."""
    return _templates().get_template("console/console.html").render(phone=session, now=session.now)
