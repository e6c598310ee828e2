"""Rendering a phone's page, as the HTML that its socket is sent."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from jinja2 import Environment

from bridge.host.players import ONLOOKER
from bridge.host.together.room import Room
from bridge.host.together.roster import Guest, SeatClaim
from bridge.present import manual
from bridge.present.battle.selection import key_of
from bridge.present.narration.line import listed
from bridge.present.offers import BattleOffer, Choice, Offer, Option
from bridge.present.player import officers
from bridge.present.player.likely_orders import is_a_matter_of_taste, is_ending, station_put_forward

from ..templates import templates
from . import drawings, terms, words
from .report import card_of
from .session import TABS, PhoneSession
from .state import button_id


class ChoiceWords(NamedTuple):
    """The words for one of an order's choices: on its button, and over its options."""

    name: str
    heading: str


_CHOICES = {
    "aim": ChoiceWords("Aim", "Aim at"),
    "way": ChoiceWords("How", "Choose one"),
    "band": ChoiceWords("Into", "Fire into"),
    "cap": ChoiceWords("Limit", "Repair limit"),
    "boxes": ChoiceWords("Spend", "Each Speech die restores a box"),
}
# These share one button.
_DICE_CHOICES = {
    "courage": "Spend 1 Courage for more dice",
    "speech": "Add Speech dice",
    "hinder": "Let an Aspect hinder you: lose 2 dice, and regain 1 Courage",
}
_NO_PLAYER = "no player: plays itself"
_MOST_KEPT, _MOST_NAMED = 1024, 3
_drawn: OrderedDict[tuple[object, ...], tuple[str, object]] = OrderedDict()


def _once(macro: Callable[..., str], *args: object) -> str:
    """Render a macro, or reuse the HTML if any phone has just had it for the very same views."""
    key = macro, *(each if isinstance(each, str | int | Guest) else id(each) for each in args)
    if key not in _drawn:
        # The views are kept with it, so that nothing else can take their ids.
        _drawn[key] = macro(*args), args
        if len(_drawn) > _MOST_KEPT:
            _drawn.popitem(last=False)
    return _drawn[key][0]


def _player_of(session: PhoneSession, offer: Offer) -> str:
    """Who plays the officer whom an offer puts forward, or "" for any other offer."""
    if not (station := station_put_forward(offer)):
        return ""
    decks = (deck for deck in session.lobby.ships if deck.ship == session.guest.ship)
    for chair in (each for deck in decks for each in deck.stations if each.station == station):
        if chair.state not in ("officer", "lent"):
            return f"played by {'you' if chair.guest == session.guest.number else chair.text}"
    return _NO_PLAYER


def _listed_now(session: PhoneSession) -> Iterator[tuple[Offer, str]]:
    """Yield each order that is listed first as it now is, with why it cannot be given, or ""."""
    assert session.selection is not None
    offers = {key_of(each): each for each in session.selection.offers}
    # Officers who have players come before those who play themselves.
    for was in sorted(session.listed, key=lambda each: _player_of(session, each) == _NO_PLAYER):
        now = offers.get(key_of(was))
        yield now or was, (now.why_not or "") if now else "it is no longer offered"


def _lists_shots(session: PhoneSession) -> bool:
    """Whether a shot is among the orders that are listed first."""
    return any(each.kind in ("fire", "fire_blind") for each in session.listed)


def _options_with_figures(
    session: PhoneSession, choice: Choice
) -> Iterator[tuple[Option, words.Row]]:
    """Yield each option of one of the selected order's choices, with the row that it would give."""
    assert session.selection is not None
    listed = next(
        each for each in session.selection.offers if key_of(each) == session.selection.key
    )
    for option in choice.options:
        yield option, words.row_of(session.with_picks(listed, **{choice.name: option.value}))


def _courage_gain(session: PhoneSession) -> str:
    """The most damage that 1 Courage would add to the selected shot, as "Courage: +1.0".

    It is "" for any other order, and when there are Speech dice to add instead.
    """
    offer = session.offer
    if not isinstance(offer, BattleOffer) or offer.weapon is None:
        return ""
    courage, speech = offer.choice("courage"), offer.choice("speech")
    if not (courage and courage.options[1:]) or (speech and speech.options[1:]):
        return ""
    best = max(float(row.figure) for _, row in _options_with_figures(session, courage))
    return f"Courage: {best - float(offer.figures['damage']):+.1f}"


def _others_text(session: PhoneSession) -> str:
    """What the other players are at, in short sentences, or why the game stands still."""
    lobby, guest = session.lobby, session.guest
    chairs = (chair for deck in lobby.ships for chair in deck.stations)
    others = [chair for chair in chairs if chair.guest not in (0, guest.number)]
    writing = [*dict.fromkeys(each.player for each in others if each.doing == "writing a Speech")]
    awaited = [each for each in lobby.awaited if each.name not in (guest.name, *writing)]
    busy = {each.name for each in lobby.awaited}
    done = [*dict.fromkeys(c.player for c in others if c.doing == "done" and c.player not in busy)]
    names = [each.text if each.away or not awaited[1:] else each.name for each in awaited]
    names = names if len(names) <= _MOST_NAMED else [f"{len(names)} others"]
    waiting = "Also choosing:" if lobby.yours else "Waiting for"
    sentences = (
        *(f"{name} is writing a Speech." for name in writing),
        f"{waiting} {listed(names)}." if awaited else "",
        f"{listed(done)} {'are' if done[1:] else 'is'} done."
        if 0 < len(done) <= _MOST_NAMED
        else "",
    )
    return " ".join(filter(None, sentences)) or lobby.idle


@cache
def _templates() -> Environment:
    """The shared environment, with what only the console's templates use."""
    made = templates()
    made.filters |= {"dotted": terms.dotted}
    made.globals |= {"CHOICES": _CHOICES, "DICE_CHOICES": _DICE_CHOICES, "TABS": TABS}
    made.globals |= {"draw": drawings, "words": words, "officers": officers, "term": terms.term}
    functions: tuple[Callable[..., object], ...] = (
        *(_once, _listed_now, _options_with_figures, _others_text, button_id, card_of),
        *(is_a_matter_of_taste, is_ending, manual.glossary, _courage_gain),
        *(_player_of, _lists_shots),
    )
    made.globals |= {each.__name__.lstrip("_"): each for each in functions}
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
