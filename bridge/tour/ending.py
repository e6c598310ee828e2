"""The summary of a finished tour: its title, closing text, medals and a line to share."""

from collections.abc import Callable
from typing import NamedTuple

from .menu import TourEnding
from .reports import stop_label
from .state import TourUpdate


class Medal(NamedTuple):
    """What a medal is given for, in words, and the test of whether a tour has earned it."""

    given_for: str
    earned: Callable[[TourUpdate], bool]


def _is_won(update: TourUpdate) -> bool:
    """Whether the tour has ended with the flagship beaten."""
    return update.state.result == "won"


MEDALS = {
    "Eight Bells": Medal("beating a flagship", _is_won),
    "Hard Lying": Medal(
        "winning a hard tour", lambda c: _is_won(c) and c.tour.difficulty == "hard"
    ),
    "All Hands": Medal(
        "winning with no officer lost", lambda c: _is_won(c) and not c.state.count("fallen")
    ),
    "Wet Keel": Medal(
        "winning without buying anything at a dock",
        lambda c: _is_won(c) and not c.state.count("docked"),
    ),
    "Last Rivet": Medal(
        "winning with 2 Structure or less", lambda c: _is_won(c) and c.party.structure <= 2
    ),
    "Another Day": Medal(
        "winning after a withdrawal", lambda c: _is_won(c) and c.state.count("withdrew") > 0
    ),
    "Quarter Given": Medal("sparing three captains", lambda c: c.state.count("spared") >= 3),
    "Prize Master": Medal("taking three prizes", lambda c: c.state.count("prizes") >= 3),
    "Silver Tongue": Medal("talking down two captains", lambda c: c.state.count("talked") >= 2),
    "Old Scores": Medal("beating an enemy who came back", lambda c: c.state.count("rematches") > 0),
    "Ship of Parts": Medal("fitting six refits", lambda c: len(c.state.refits) >= 6),
}
_LETTERS = {"fight": "x", "peril": "X", "dock": "D", "flagship": "F"}
_EVENT_LETTER = "o"
ROUTE_KEY = ", ".join(f"{x} {stop}" for stop, x in (_LETTERS | {"event": _EVENT_LETTER}).items())


def ending_title(update: TourUpdate) -> str:
    """Return the title of a tour's last scene, which says how the tour ended."""
    name, state, flagship = update.party.name, update.state, update.flagship.ship
    return {
        "won": f"{name} beat the {flagship}",
        "draw": f"{name} came home, and left the {flagship} at large",
        "lost": f"{name} was lost at {state.stop.place}",
    }[state.result]


def ending_text(update: TourUpdate) -> str:
    """Return the closing paragraph for a tour that was won, lost or broken off."""
    party, flagship = update.party, update.flagship
    if update.state.result == "won":
        return flagship.beaten or f"The {flagship.ship} will trouble nobody again."
    if update.state.result == "draw":
        return (
            f"The court of inquiry sits for a morning, and finds that {party.name} could have done"
            f" no more. Somebody will be sent after {flagship.name}. You hope that it is you."
        )
    return (
        f"In the hall of the Admiralty a clerk rings eight bells, and rules a line under the name"
        f" of {party.name}. Her log came home by itself, in a message buoy."
    )


def _share_line(update: TourUpdate, medals: int) -> str:
    """Return the one-line summary that players can share: seed, difficulty, route and result."""
    tour, state = update.tour, update.state
    stops = (state.chart[leg][lane] for leg, lane in enumerate(state.route))
    route = "".join(_LETTERS.get(stop_label(update, stop), _EVENT_LETTER) for stop in stops)
    which = f"daily {tour.daily}" if tour.daily else f"seed {state.seed}"
    result = {"won": "won", "draw": "came home", "lost": f"lost at stop {state.leg}"}
    ship = state.hull or "own ship"
    how = f"{route}, {result[state.result]}" + (f", medals: {medals}" if medals else "")
    return f"Eight Bells {which}, {tour.difficulty}, {ship}: {how}"


def tour_ending(update: TourUpdate) -> TourEnding:
    """Return the summary of a finished tour: its story, the medals earned and the line to share."""
    medals = {name: each.given_for for name, each in MEDALS.items() if each.earned(update)}
    return TourEnding(
        update.state.story, medals, _share_line(update, len(medals)), update.state.result
    )
