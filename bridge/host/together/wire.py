"""What a host and a guest's terminal send each other, as JSON.

As in a save, a record is an object of named fields, with a tag wherever several kinds could stand,
and every field is checked against its type on arrival. Python's own class names are never sent.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_origin

from attrs import define, field
from cattrs import Converter
from cattrs.cols import (
    is_namedtuple,
    namedtuple_dict_structure_factory,
    namedtuple_dict_unstructure_factory,
)
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from bridge.battle.edits import Edit
from bridge.battle.specs import Crew, ShipClass
from bridge.core import limits
from bridge.core.dice import Dice
from bridge.core.errors import Refused
from bridge.core.records import Answer
from bridge.host.players import Player
from bridge.host.requests import Request
from bridge.host.snapshot import Snapshot
from bridge.present import board, questions
from bridge.present.battle import instruments
from bridge.present.battle.course import Course, CourseOffer
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.beat import Beat
from bridge.present.offers import AnyOrder, BattleOffer, DecisionView, Offer
from bridge.present.presenter import SceneView
from bridge.present.scenes.stage import StageView
from bridge.storage.saves import codec

_Hook = Callable[..., Any]

# The tag of each kind of view that can stand where another could.
_TAGS: dict[type, str] = {
    BattleView: "battle",
    StageView: "stage",
    DecisionView: "decision",
    ShipDecisionView: "ships_decision",
    Offer: "offer",
    BattleOffer: "battle_offer",
    CourseOffer: "course_offer",
    questions.ChoiceQuestion: "which",
    questions.NumberQuestion: "how_many",
    questions.TextQuestion: "words",
    questions.ConfirmQuestion: "are_you_sure",
    questions.ProgressReport: "progress",
    questions.DiceQuestion: "real_dice",
    instruments.TurnOrder: "captains_instrument",
    instruments.HelmChart: "helm_instrument",
    instruments.Schematic: "engineering_instrument",
    instruments.EnemyWeapons: "science_instrument",
    instruments.EnemyCaptain: "comms_instrument",
    board.Fact: "fact",
    board.Gauge: "gauge",
    board.Paragraph: "paragraph",
    board.SceneText: "scene_text",
    board.Roster: "roster",
    board.Meter: "meter",
    board.Checklist: "checklist",
    board.Throws: "throws",
    board.TugOfWar: "tug_of_war",
    board.Definitions: "definitions",
    board.Figures: "figures",
    board.TourChart: "tour_chart",
}
_CLASSES = {tag: cls for cls, tag in _TAGS.items()}
_TAGGED_BASES = (SceneView, DecisionView, Offer)
# A snapshot holds these many times over, once in each frame, so a message holds each only once.
_REPEATED = (Beat, board.Board, BattleView, ShipView, ShipClass, Crew)


class SeatSnapshot(NamedTuple):
    """A snapshot, with the player that it is for."""

    player: Player
    snapshot: Snapshot


@define
class _Parts:
    """The repeated parts of one message. Elsewhere in it, their numbers stand for them."""

    data: list[Any] = field(factory=list)
    # While packing, each part's number by its `id`. While unpacking, each part by its number.
    numbers: dict[int, int] = field(factory=dict)
    made: dict[int, Any] = field(factory=dict)


_PARTS: ContextVar[_Parts] = ContextVar("parts")


def safe_text(value: Any, _: object = str) -> str:
    """Text from the other machine, with nothing in it that a terminal would obey."""
    if not isinstance(value, str):
        raise TypeError(f"{value!r} is not text")
    return value if value.isprintable() else limits.printable(value.expandtabs(4))


def _is_tagged(kind: Any) -> bool:
    """Whether a field of this type can hold several kinds of view."""
    kinds = [each for each in get_args(kind) if each is not NoneType]
    is_union = isinstance(kind, UnionType) and kinds[1:] and all(each in _TAGS for each in kinds)
    return bool(is_union) or kind in _TAGGED_BASES


def _has_number_keys(kind: Any) -> bool:
    """Whether this type is a dictionary whose keys are whole numbers."""
    return get_origin(kind) is dict and get_args(kind)[0] is int


def _without_tag(data: dict[str, Any]) -> dict[str, Any]:
    """A tagged record's fields."""
    return {name: value for name, value in data.items() if name != "type"}


def _send_once(converter: Converter, cls: type) -> None:
    """Have a converter put each instance of this class among the message's parts."""
    to_fields: _Hook = make_dict_unstructure_fn(cls, converter)
    from_fields: _Hook = make_dict_structure_fn(cls, converter)

    def number_of(part: Any) -> dict[str, int]:
        parts = _PARTS.get()
        if id(part) not in parts.numbers:
            parts.data.append(to_fields(part))
            parts.numbers[id(part)] = len(parts.data) - 1
        return {"part": parts.numbers[id(part)]}

    def part_at(data: dict[str, int], _: object) -> Any:
        parts, number = _PARTS.get(), data["part"]
        if number not in parts.made:
            parts.made[number] = from_fields(parts.data[number], cls)
        return parts.made[number]

    converter.register_unstructure_hook(cls, number_of)
    converter.register_structure_hook(cls, part_at)


@cache
def _converter() -> Converter:
    """The converter for views: that of saves, with named tuples' fields, tags and shared parts."""
    made = codec.converter()
    made.register_structure_hook(str, safe_text)
    made.register_unstructure_hook_factory(is_namedtuple, namedtuple_dict_unstructure_factory)
    made.register_structure_hook_factory(is_namedtuple, namedtuple_dict_structure_factory)
    made.register_unstructure_hook_func(lambda kind: kind == AnyOrder, order_to_json)
    made.register_structure_hook_func(lambda kind: kind == AnyOrder, lambda d, _: _any_order(d))
    # JSON's keys are always text.
    made.register_structure_hook_func(
        _has_number_keys,
        lambda data, kind: {int(k): made.structure(v, get_args(kind)[1]) for k, v in data.items()},
    )

    @cache
    def field_hooks(tag: str) -> tuple[_Hook, _Hook]:
        """The hooks that write and read the fields of the kind with this tag."""
        cls = _CLASSES[tag]
        if cls in _TAGGED_BASES:
            return make_dict_unstructure_fn(cls, made), make_dict_structure_fn(cls, made)
        return made.get_unstructure_hook(cls), made.get_structure_hook(cls)

    def tagged(view: Any) -> dict[str, Any] | None:
        if view is None:
            return None
        tag = _TAGS[type(view)]
        return {"type": tag, **field_hooks(tag)[0](view)}

    def untagged(data: dict[str, Any] | None, _: object) -> Any:
        if data is None:
            return None
        return field_hooks(data["type"])[1](_without_tag(data), _CLASSES[data["type"]])

    made.register_unstructure_hook_func(_is_tagged, tagged)
    made.register_structure_hook_func(_is_tagged, untagged)
    for cls in reversed(_REPEATED):
        _send_once(made, cls)
    return made


def to_json(value: object, kind: Any = None) -> dict[str, Any]:
    """A view as JSON data. `kind` is the type that it will be read as, if not its own class."""
    _PARTS.set(parts := _Parts())
    return {"value": _converter().unstructure(value, kind), "parts": parts.data}


def from_json(data: dict[str, Any], kind: Any) -> Any:
    """The view that `to_json` wrote as this type."""
    _PARTS.set(_Parts(data["parts"]))
    return _converter().structure(data["value"], kind)


def order_to_json(order: AnyOrder) -> dict[str, Any]:
    """An order, a course or a request, as JSON data."""
    if isinstance(order, Course):
        return {"type": "course", **codec.plain_converter().unstructure(order)}
    if isinstance(order, Request):
        return {"type": "request", "name": order.name.lower()}
    data: dict[str, Any] = codec.plain_converter().unstructure(order, Answer)
    return data


def _any_order(data: dict[str, Any]) -> AnyOrder:
    """The order, course or request that `order_to_json` wrote."""
    if data["type"] == "course":
        return codec.plain_converter().structure(_without_tag(data), Course)
    if data["type"] == "request":
        return Request[data["name"].upper()]
    return codec.plain_converter().structure(data, Answer)


def order_from_json(data: Any) -> AnyOrder:
    """What a guest has given. Raises Refused for anything else, such as dice or a GM's edit."""
    try:
        order = _any_order(data)
    except Exception:
        raise Refused("that is not an order") from None
    if isinstance(order, Dice | Edit):
        raise Refused("that is not an order")
    return order
