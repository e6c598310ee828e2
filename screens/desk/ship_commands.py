"""What the GM can do to one ship."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import evolve

from bridge import edits as d
from bridge import limits
from bridge.errors import Refused
from bridge.game import Game
from bridge.narration.edits import NAMED, dial_name, setting
from bridge.narration.names import system_of, upper_first
from bridge.rules import desk, dials
from bridge.specs import Intruder
from bridge.state import Battle, Ship
from bridge.terms import AI_LEVELS, ARCS

from .questions import Asking, Command, HowMany, Which, Words

RUN_BY = {"gm": "the GM", "human": "the players", **{n: f"the AI: {n}" for n in AI_LEVELS}}
DICE = {False: "rolled by the program", True: "typed in"}
_SEAT: dict[str, tuple[str, dict[Any, str]]] = {
    "control": ("run by", RUN_BY),
    "typed": ("dice", DICE),
    "shown": (
        "on the players' display",
        {"exact": "exact figures", "rough": "rough state", "nothing": "nothing"},
    ),
}


def check(battle: Battle, edit: d.Edit) -> None:
    if reason := desk.why_not(battle, edit):
        raise Refused(reason)


def _turn_dial(ship: Ship, dial: dials.Dial, name: str) -> Asking:
    prompt = f"{ship.name}: {name}"
    if dial.what in NAMED:
        named = {n: setting(dial.what, n) for n in range(dial.low, dial.high + 1)}
        # The GM has come to change it, so the cursor starts on another setting.
        value = yield Which(prompt, named, dial.low + (dial.value == dial.low))
    else:
        value = yield HowMany(prompt, dial.low, dial.high, dial.value)
    unchanged = value == dial.value and dial.what != "modifier"
    return "nothing was changed" if unchanged else d.Set(ship.id, dial.what, value, dial.key)


def _reseat(game: Game, ship: Ship, field: str) -> Asking:
    name, choices = _SEAT[field]
    seat = game.seating.of(ship.id)
    chosen = yield Which(f"{ship.name}: {name}", choices, getattr(seat, field))
    game.reseat(ship.id, evolve(seat, **{field: chosen}))
    return f"{ship.name}, {name}: {choices[chosen]}"


def _rename(battle: Battle, ship: Ship) -> Asking:
    name = yield Words("New name", ship.name, check=lambda n: check(battle, d.Rename(ship.id, n)))
    return d.Rename(ship.id, name)


def _systems(ship: Ship) -> dict[str, str]:
    return {system: system_of(ship, system) for system in ship.spec.systems}


def _hazard(battle: Battle, ship: Ship) -> Asking:
    check(battle, d.Hazard(ship.id, 1, "fore"))
    damage = yield HowMany(f"Damage to {ship.name}", 1, limits.BOXES, 4)
    arc = yield Which("Which shield is hit?", {arc: arc for arc in ARCS})
    system = yield Which("Which system takes what gets through?", _systems(ship), "hull")
    return d.Hazard(ship.id, damage, arc, system)


def _board(battle: Battle, ship: Ship) -> Asking:
    foes = [side for side in desk.sides(battle) if battle.opposed(side, ship.side)] or ["boarders"]
    check(battle, d.Board(ship.id, Intruder("Boarder", foes[0], 0, 0, 1)))
    name = yield Words("The intruder's name", f"Boarder {len(ship.intruders) + 1}")
    side = (yield Which("Whose side?", {s: s for s in foes})) if foes[1:] else foes[0]
    pool = yield HowMany("Its pool", 0, limits.POOL, 6)
    defence = yield HowMany("Its Defence", 0, limits.BOXES, 1)
    health = yield HowMany("Its Health", 1, limits.BOXES, 3)
    goal = yield Which("Its goal", {"attack": "attack the officers", "sabotage": "sabotage"})
    return d.Board(ship.id, Intruder(name, side, pool, defence, health, goal))


def _award(battle: Battle, ship: Ship) -> Asking:
    seats = {
        station: f"{sheet.name} ({station}), Courage {ship.officers[station].courage}"
        for station, sheet in ship.crew.sheets.items()
    }
    officer = yield Which("To whom?", seats)
    sheet = ship.crew.sheets[officer]
    check(battle, d.Award(ship.id, officer, "value"))
    values = ship.crew.values or ("",)
    awards = {("value", value): f"Value: {value or 'any'} (+1)" for value in values}
    awards["nature", sheet.nature] = f"Nature: {sheet.nature or 'their own'} (all Courage)"
    for text in [aspect.text for aspect in sheet.aspects] or ["an Aspect"]:
        awards["aspect", text] = f"Turn an Aspect: {text} (+1)"
    source, text = yield Which("For what?", awards)
    return d.Award(ship.id, officer, source, text)


def ship_commands(game: Game, ship: Ship) -> Iterator[Command]:
    battle, seat = game.state, game.seating.of(ship.id)
    weapons = [weapon.name for weapon in ship.spec.weapons]
    officers = {station: sheet.name for station, sheet in ship.crew.sheets.items()}

    def command(label: str, start: Any, note: str = "") -> Command:
        return Command(f"{ship.name}: {upper_first(label)}", start, note, ship.id)

    def dial_commands(dial: dials.Dial) -> Command:
        intruder = ship.intruders[int(dial.key)].name if dial.what == "intruder" else ""
        name = dial_name(dial.what, dial.key, weapons, officers, intruder)
        return command(name, partial(_turn_dial, ship, dial, name), setting(dial.what, dial.value))

    every = list(dials.dials(battle, ship))
    yield from (dial_commands(dial) for dial in every if not dial.key)
    for field, (name, choices) in _SEAT.items():
        yield command(name, partial(_reseat, game, ship, field), choices[getattr(seat, field)])
    yield command("deal damage", partial(_hazard, battle, ship), "a mine, an asteroid")
    yield command("put an intruder aboard", partial(_board, battle, ship))
    yield command("award Courage", partial(_award, battle, ship), "Value, Nature, turn an Aspect")
    if ship.status == "hidden":
        yield command("reveal", partial(d.Reveal, ship.id))
    elif ship.active:
        yield command("hide", partial(d.Hide, ship.id))
    yield command("rename", partial(_rename, battle, ship))
    yield command("remove", partial(d.RemoveShip, ship.id))
    yield from (dial_commands(dial) for dial in every if dial.key)
