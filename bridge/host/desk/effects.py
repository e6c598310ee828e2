"""The GM's commands for terrain, and for named effects that are made up at the table."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import asdict, evolve

from bridge.battle import edits as d
from bridge.battle.effects import Effect, Mark, Terrain
from bridge.battle.state import Battle, Ship
from bridge.content.effect_kinds import KINDS, MOST_TURNS, Place, kinds_for, moments
from bridge.content.effects import bundled_marks, bundled_terrain
from bridge.core import limits
from bridge.present.narration.descriptions import mark_text
from bridge.present.narration.effects import bands_text, effects_text
from bridge.present.questions import (
    QuestionSequence,
    ask_number,
    ask_text,
    ask_which,
)

from .command import CommandEntry, CommandResult, ask_for_bands

_MOMENTS = {"enter": "on entering a band", "turn_end": "at each turn's end"}
_MAKE_ONE_UP = "Make one up…"


def _effect(place: Place) -> QuestionSequence[Effect]:
    """Ask what one made-up effect does, by how much, to what and when."""
    kind = yield ask_which(
        "What does it do?", {kind: KINDS[kind].label for kind in kinds_for(place)}
    )
    words, possible = KINDS[kind], moments(kind, place)
    amount = 0
    if words.span:
        low, high = words.span
        # With a default, -3 would be taken for a change to it.
        amount = yield ask_number("How many?", low, high, None if low < 0 else words.usual)
    on: tuple[str, ...] = ()
    if words.on:
        every = () if words.optional else tuple(x for x in words.on if x not in ("beam", "missile"))
        options: dict[tuple[str, ...], str] = {(each,): each for each in words.on}
        options = {every: "all"} | options if words.span else options
        on = yield ask_which(f"Which {words.of}?", options, ("attack",))
    when = (
        (yield ask_which("When?", {m: _MOMENTS[m] for m in possible}))
        if possible[1:]
        else possible[0]
    )
    return Effect(kind, amount, on, when)


def _made_up(place: Place) -> QuestionSequence[Mark]:
    """Ask for the name and the effects of a made-up mark or terrain."""
    name, effects = (yield ask_text("Its name")), [(yield from _effect(place))]
    more = {False: "No more effects", True: "Add another effect"}
    while len(effects) < limits.EFFECTS and (
        yield ask_which(f"{name}: {effects_text(effects)}", more)
    ):
        effects.append((yield from _effect(place)))
    return Mark(name, tuple(effects))


def _duration(mark: Mark) -> QuestionSequence[dict[str, Any]]:
    """Ask how long a mark lasts, and return the fields that say so."""
    ways = {"usual": mark_text(evolve(mark, effects=())) or "for good", "turns": "for some turns"}
    ways |= {} if mark.once else {"once": "until it is used"}
    if not isinstance(mark, Terrain) and mark.repair is None:
        ways["repair"] = "until it is repaired"
    way = yield ask_which(
        f"{mark.name}: {effects_text(mark.effects)}. How long does it last?", ways
    )
    if way == "turns":
        return {"turns": (yield ask_number("Turns, counting this one", 1, MOST_TURNS, 2))}
    if way == "repair":
        return {"repair": (yield ask_number("Successes that repair it", 1, 10, 2))}
    return {"once": True} if way == "once" else {}


def ask_for_terrain(*, made_up: bool) -> QuestionSequence[Terrain]:
    """Ask for a terrain, its bands and its duration."""
    kinds = bundled_terrain()
    names = {key: each.name for key, each in kinds.items()} | {"": _MAKE_ONE_UP}
    if not made_up and (key := (yield ask_which("Which terrain?", names))):
        terrain = kinds[key]
    else:
        terrain = Terrain(**asdict((yield from _made_up("terrain")), recurse=False))
    first, last = yield ask_for_bands(f"{terrain.name}: {mark_text(terrain)}. In which bands")
    return evolve(terrain, first=first, last=last, **(yield from _duration(terrain)))


def _place(*, made_up: bool) -> QuestionSequence[CommandResult]:
    return d.PlaceTerrain((yield from ask_for_terrain(made_up=made_up)))


def _set_moving(battle: Battle) -> QuestionSequence[CommandResult]:
    """Ask which terrain drifts or spreads from now on, and which way."""
    at = yield ask_which("Which terrain?", _pieces(battle))
    ways = {(way, ""): f"It drifts {way}" for way in ("left", "right")}
    ways |= {("", way): f"It spreads {way}" for way in ("left", "right")}
    ways |= {("", "both"): "It spreads both ways", ("", ""): "It stays where it is"}
    drifts, spreads = yield ask_which("By a band after each turn", ways)
    return [
        d.RemoveTerrain(at),
        d.PlaceTerrain(evolve(battle.terrain[at], drifts=drifts, spreads=spreads)),
    ]


def _pieces(battle: Battle) -> dict[int, str]:
    return {at: f"{each.name} {bands_text(each)}" for at, each in enumerate(battle.terrain)}


def _remove(battle: Battle) -> QuestionSequence[CommandResult]:
    """Ask which terrain to take off the map."""
    return d.RemoveTerrain((yield ask_which("Remove which terrain?", _pieces(battle))))


def map_commands(battle: Battle) -> Iterator[CommandEntry]:
    """The GM's commands for placing and removing terrain."""
    yield CommandEntry(
        "terrain", "Place terrain", partial(_place, made_up=False), "a nebula, mines"
    )
    label = "Put a named effect on bands or the map"
    yield CommandEntry("effect", label, partial(_place, made_up=True), "your own terrain")
    if battle.terrain:
        yield CommandEntry("remove_terrain", "Remove terrain", partial(_remove, battle))
        yield CommandEntry("drift", "Have terrain drift or spread", partial(_set_moving, battle))


def ask_for_mark(prompt: str) -> QuestionSequence[Mark]:
    """Ask for a bundled or made-up mark, and its duration."""
    known = {each: each.name for each in bundled_marks().values()}
    mark: Mark = (yield ask_which(prompt, {None: _MAKE_ONE_UP} | known)) or (
        yield from _made_up("ship")
    )
    return evolve(mark, **(yield from _duration(mark)))


def put_mark(ship: Ship) -> QuestionSequence[CommandResult]:
    """Ask for a mark, and put it on a ship."""
    return d.PutMark(ship.id, (yield from ask_for_mark(f"Which effect on {ship.name}?")))


def lift_mark(ship: Ship) -> QuestionSequence[CommandResult]:
    """Ask which of a ship's marks to end."""
    return d.LiftMark(
        ship.id, (yield ask_which("End which effect?", {m.name: m.name for m in ship.marks}))
    )
