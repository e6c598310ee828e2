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
from bridge.content.table import read_data
from bridge.core import limits
from bridge.core.terms import BANDS
from bridge.present.narration.descriptions import mark_text
from bridge.present.narration.effects import bands_text, effects_text
from bridge.present.questions import (
    PendingQuestion,
    QuestionSequence,
    TextQuestion,
    ask_number,
    ask_text,
    ask_which,
)

from .command import CommandEntry, CommandResult

_MOMENTS = {"enter": "on entering a band", "turn_end": "at each turn's end"}
_MAKE_ONE_UP = "Make one up…"


def _bands(terrain: Terrain) -> PendingQuestion:
    """The question of which bands a terrain covers."""

    def read(text: str) -> tuple[int, int]:
        typed = {"bands": text or f"1-{BANDS}"}
        return read_data(typed, "", lambda table: table.span("bands", 1, BANDS, "lower"))

    prompt = f"{terrain.name}: {mark_text(terrain)}. In which bands, such as 4 or 4-5?"
    prompt += " Leave it empty for all"
    return PendingQuestion(TextQuestion(prompt, optional=True), read)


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


def _place(*, made_up: bool) -> QuestionSequence[CommandResult]:
    """Ask for a terrain, its bands and its duration, and put it on the map."""
    kinds = bundled_terrain()
    names = {key: each.name for key, each in kinds.items()} | {"": _MAKE_ONE_UP}
    if not made_up and (key := (yield ask_which("Which terrain?", names))):
        terrain = kinds[key]
    else:
        terrain = Terrain(**asdict((yield from _made_up("terrain")), recurse=False))
    first, last = yield _bands(terrain)
    return d.PlaceTerrain(
        evolve(terrain, first=first, last=last, **(yield from _duration(terrain)))
    )


def _remove(battle: Battle) -> QuestionSequence[CommandResult]:
    """Ask which terrain to take off the map."""
    pieces = {at: f"{each.name} {bands_text(each)}" for at, each in enumerate(battle.terrain)}
    return d.RemoveTerrain((yield ask_which("Remove which terrain?", pieces)))


def map_commands(battle: Battle) -> Iterator[CommandEntry]:
    """The GM's commands for placing and removing terrain."""
    yield CommandEntry(
        "terrain", "Place terrain", partial(_place, made_up=False), "a nebula, mines"
    )
    label = "Put a named effect on bands or the map"
    yield CommandEntry("effect", label, partial(_place, made_up=True), "your own terrain")
    if battle.terrain:
        yield CommandEntry("remove_terrain", "Remove terrain", partial(_remove, battle))


def put_mark(ship: Ship) -> QuestionSequence[CommandResult]:
    """Ask for a bundled or made-up mark and its duration, and put it on a ship."""
    known = {each: each.name for each in bundled_marks().values()}
    mark = yield ask_which(f"Which effect on {ship.name}?", {None: _MAKE_ONE_UP} | known)
    mark = mark or (yield from _made_up("ship"))
    return d.PutMark(ship.id, evolve(mark, **(yield from _duration(mark))))


def lift_mark(ship: Ship) -> QuestionSequence[CommandResult]:
    """Ask which of a ship's marks to end."""
    return d.LiftMark(
        ship.id, (yield ask_which("End which effect?", {m.name: m.name for m in ship.marks}))
    )
