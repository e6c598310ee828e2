"""States, answers and events as JSON. Tags and field names are part of the save format."""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal

import attrs
from cattrs import Converter

from bridge.battle.specs import Crew, ShipClass
from bridge.battle.state import Pending, PendingRoll
from bridge.battle.triggers import Trigger
from bridge.core.records import TAGGED, Answer, Event, Record, SceneDetail
from bridge.game import flow  # noqa: F401  (importing it registers every tag)
from bridge.game.party_origin import PartyOrigin
from bridge.scenes.episode import Episode
from bridge.scenes.party import Memory
from bridge.tour.specs import Tour
from bridge.tour.state import TourState

# These seldom or never change in a game, so a save holds each once and the states refer to it.
SHARED = (ShipClass, Crew, Episode, Tour, TourState, PartyOrigin, Trigger, Memory)

attrs.resolve_types(PendingRoll)


def _exact_type_hook(kind: type) -> Callable[[Any, Any], Any]:
    """Make a cattrs hook that accepts a value only if it has exactly this type."""

    def check(value: Any, _: Any) -> Any:
        if type(value) is not kind:
            raise ValueError(f"{value!r} is not {kind.__name__}")
        return value

    return check


def _is_literal(kind: Any) -> bool:
    return getattr(kind, "__origin__", None) is Literal


def converter() -> Converter:
    """Make a strict converter between the game's classes and JSON data, with records under tags."""
    made = Converter(forbid_extra_keys=True, detailed_validation=False)
    for kind in (int, bool, str):
        made.register_structure_hook(kind, _exact_type_hook(kind))
    # Format 1 allows any text where the code has a Literal, so an odd word is not damage.
    made.register_structure_hook_func(_is_literal, _exact_type_hook(str))

    def tag(fact: Record) -> dict[str, Any]:
        return {"type": fact.TAG, **made.unstructure(fact)}

    def untag(data: dict[str, Any], base: type) -> Record:
        cls = TAGGED[data["type"]]
        if not issubclass(cls, base):
            raise ValueError(f"{data['type']} is not a kind of {base.__name__}")
        return made.structure({key: value for key, value in data.items() if key != "type"}, cls)

    def is_base(cls: Any) -> bool:
        return cls in (Answer, SceneDetail, Event, Pending)

    made.register_unstructure_hook_func(is_base, tag)
    made.register_structure_hook_func(is_base, untag)
    return made


@cache
def plain_converter() -> Converter:
    """Return the shared converter that writes everything out in place, with no digests."""
    return converter()


def event_data(event: Event) -> dict[str, Any]:
    """Return an event as JSON data, with its tag."""
    data: dict[str, Any] = plain_converter().unstructure(event, Event)
    return data
