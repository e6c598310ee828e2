"""Knacks: what a promoted officer can learn in place of a dot. The ship holds their triggers."""

from attrs import evolve

from bridge.battle.triggers import Trigger
from bridge.scenes.party import Party

from .refits import can_hold, named
from .specs import Knack
from .state import TourUpdate

_OFFERED = 2


def officer_for(party: Party, knack: Knack) -> str:
    """Return the key of the officer who has, or would learn, a knack."""
    return party.crew.posts[knack.station]


def _triggers(knack: Knack) -> tuple[Trigger, ...]:
    return named(knack.triggers, knack.name)


def _set_ships_triggers(update: TourUpdate, triggers: tuple[Trigger, ...]) -> None:
    ship = evolve(update.party.ship_class, triggers=triggers)
    update.party = evolve(update.party, ship_class=ship)


def offered_knacks(update: TourUpdate, purpose: str) -> list[str]:
    """Pick the ids of up to two knacks that nobody has yet, for different stations."""
    knacks, state = update.tour.pack.knacks, update.state
    by_station = {
        knacks[key].station: key
        for key in state.stream(f"knacks/{purpose}").shuffled(sorted(knacks))
        if key not in state.knacks and can_hold(update.party.ship_class, knacks[key].triggers)
    }
    return list(by_station.values())[:_OFFERED]


def learn(update: TourUpdate, key: str) -> None:
    """Give the knack with this id to its station's officer, and announce it."""
    knack, party = update.tour.pack.knacks[key], update.party
    _set_ships_triggers(update, (*party.ship_class.triggers, *_triggers(knack)))
    update.change(knacks=(*update.state.knacks, key))
    name = party.crew.sheets[officer_for(party, knack)].name
    update.news.append(f"{name} has a new knack: {knack.name}.")


def lose_those_of(update: TourUpdate, officer: str) -> None:
    """Take away the knacks of an officer who has died."""
    for key in update.state.knacks:
        knack = update.tour.pack.knacks[key]
        if officer_for(update.party, knack) == officer:
            held = update.party.ship_class.triggers
            _set_ships_triggers(update, tuple(x for x in held if x not in _triggers(knack)))
            update.change(knacks=tuple(each for each in update.state.knacks if each != key))
            update.news.append(f"Their knack, {knack.name}, is lost with them.")
