"""What the GM can do to one ship."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.rules import arrivals, desk, shared_edits, stats
from bridge.battle.rules.story_actions import STRANGERS
from bridge.battle.scenario import Intruder
from bridge.battle.state import Battle, Ship
from bridge.core import limits
from bridge.core.seating import DICE_KINDS
from bridge.core.terms import AI_LEVELS, ARCS, NO_SIDE, USUAL_SIDES, Control
from bridge.game.game import Game
from bridge.host.state.changes import SetSeats
from bridge.present.narration.edits import STATS_CHOSEN_BY_NAME, stat_name, stat_value_text
from bridge.present.narration.names import ships_system_name, upper_first
from bridge.present.questions import (
    QuestionSequence,
    ask_dice_count,
    ask_number,
    ask_text,
    ask_which,
)

from . import awards
from .command import CommandEntry, CommandResult, News, check
from .effects import lift_mark, put_mark

RUN_BY: dict[Control, str] = {
    "gm": "the GM",
    "human": "the players",
    **{n: f"the AI: {n}" for n in AI_LEVELS},
}
_SEAT: dict[str, tuple[str, dict[Any, str]]] = {
    "control": ("run by", RUN_BY),
    "typed": ("dice", DICE_KINDS),
    "shown": (
        "on the players' display",
        {"exact": "exact figures", "rough": "rough state", "nothing": "nothing"},
    ),
}


def _set_stat(ship: Ship, stat: stats.Stat, name: str) -> QuestionSequence[CommandResult]:
    """Ask for the new value of one of a ship's figures."""
    prompt = f"{ship.name}: {name}"
    if stat.what in STATS_CHOSEN_BY_NAME:
        named = {n: stat_value_text(stat.what, n) for n in range(stat.low, stat.high + 1)}
        # The GM has come to change it, so the cursor starts on another setting.
        value = yield ask_which(prompt, named, stat.low + (stat.value == stat.low))
    else:
        value = yield ask_number(prompt, stat.low, stat.high, stat.value)
    unchanged = value == stat.value and stat.what != "modifier"
    return News("nothing was changed") if unchanged else d.Set(ship.id, stat.what, value, stat.key)


def _reseat(game: Game, ship: Ship, field: str) -> QuestionSequence[CommandResult]:
    """Ask who runs a ship, how its dice are rolled, or how much the players are shown of it."""
    name, choices = _SEAT[field]
    seat = game.seating.of(ship.id)
    chosen = yield ask_which(f"{ship.name}: {name}", choices, getattr(seat, field))
    news = f"{ship.name}, {name}: {choices[chosen]}"
    return SetSeats({ship.id: evolve(seat, **{field: chosen})}, news=news)


def _rename(battle: Battle, ship: Ship) -> QuestionSequence[CommandResult]:
    """Ask for a ship's new name."""
    name = yield ask_text(
        "New name", ship.name, check=lambda n: check(battle, d.Rename(ship.id, n))
    )
    return d.Rename(ship.id, name)


def _systems(ship: Ship) -> dict[str, str]:
    """The names of a ship's systems, by their keys."""
    return {system: ships_system_name(ship, system) for system in ship.spec.systems}


def _hazard(battle: Battle, ship: Ship) -> QuestionSequence[CommandResult]:
    """Ask how much damage a hazard deals to a ship, and to which shield and system."""
    check(battle, d.Hazard(ship.id, 1, "fore"))
    damage = yield ask_number(f"Damage to {ship.name}", 1, limits.BOXES, 4)
    arc = yield ask_which("Which shield is hit?", {arc: arc for arc in ARCS})
    system = yield ask_which("Which system takes what gets through?", _systems(ship), "hull")
    return d.Hazard(ship.id, damage, arc, system)


def _boarding_sides(battle: Battle, ship: Ship | None) -> list[str]:
    """The sides that could board a ship, or any ship."""
    every = shared_edits.sides(battle)
    return [side for side in every if not ship or battle.opposed(side, ship.side)] or [STRANGERS]


def _board(battle: Battle, ship: Ship) -> QuestionSequence[CommandResult]:
    """Ask for an intruder, and put them aboard a ship."""
    check(battle, d.Board(ship.id, Intruder("Boarder", _boarding_sides(battle, ship)[0], 0, 0, 1)))
    return d.Board(ship.id, (yield from ask_for_intruder(battle, ship)))


def ask_for_intruder(battle: Battle, ship: Ship | None) -> QuestionSequence[Intruder]:
    """Ask for the name, side, figures and goal of an intruder for this ship, or for any."""
    foes = _boarding_sides(battle, ship)
    name = yield ask_text(
        "The intruder's name", f"Boarder {len(ship.intruders if ship else ()) + 1}"
    )
    side = (yield ask_which("Whose side?", {s: s for s in foes})) if foes[1:] else foes[0]
    pool = yield ask_dice_count("Its pool", 6)
    defence = yield ask_number("Its Defence", 0, limits.BOXES, 1)
    health = yield ask_number("Its Health", 1, limits.BOXES, 3)
    goal = yield ask_which("Its goal", {"attack": "attack the officers", "sabotage": "sabotage"})
    return Intruder(name, side, pool, defence, health, goal)


def _officers(ship: Ship) -> dict[str, str]:
    """A label for each of a ship's officers, with their Courage."""
    return {
        key: f"{sheet.name} ({sheet.post}), Courage {ship.officers[key].courage}"
        for key, sheet in ship.crew.sheets.items()
    }


def _change_side(battle: Battle, ship: Ship) -> QuestionSequence[CommandResult]:
    """Ask which side a ship goes over to."""
    others = dict.fromkeys((*shared_edits.sides(battle), *USUAL_SIDES, NO_SIDE))
    open_to = {
        side: side for side in others if not desk.why_not(battle, d.ChangeSide(ship.id, side))
    }
    return d.ChangeSide(ship.id, (yield ask_which(f"{ship.name} goes over to", open_to)))


def _lucky_break(battle: Battle, ship: Ship) -> QuestionSequence[CommandResult]:
    """Ask who spends Courage on a Lucky Break, and for the clue that the GM makes up."""
    able = {
        key: label
        for key, label in _officers(ship).items()
        if not desk.why_not(battle, d.MakeClue(ship.id, key, "-"))
    }
    if not able:
        check(battle, d.MakeClue(ship.id, next(iter(ship.officers)), "-"))
    officer = yield ask_which("Who spends 1 Courage?", able)
    return d.MakeClue(ship.id, officer, (yield ask_text("What they learn", limit=limits.PROSE)))


def ship_commands(game: Game, ship: Ship) -> Iterator[CommandEntry]:
    """The GM's commands for one ship: its figures, its seat, and what can happen to it."""
    battle, seat = game.state, game.seating.of(ship.id)
    entry = arrivals.entered_event(ship)

    def command(key: str, label: str, start: Any, note: str = "") -> CommandEntry:
        return CommandEntry(key, f"{ship.name}: {upper_first(label)}", start, note, ship.id)

    def stat_command(stat: stats.Stat) -> CommandEntry:
        intruder = ship.intruders[int(stat.key)].name if stat.what == "intruder" else ""
        name = stat_name(stat.what, stat.key, entry, intruder)
        return command(
            f"{stat.what}/{stat.key}",
            name,
            partial(_set_stat, ship, stat, name),
            stat_value_text(stat.what, stat.value),
        )

    every = list(stats.stats(battle, ship))
    yield from (stat_command(stat) for stat in every if not stat.key)
    for field, (name, choices) in () if ship.is_object else _SEAT.items():
        yield command(
            field, name, partial(_reseat, game, ship, field), choices[getattr(seat, field)]
        )
    yield command("hazard", "deal damage", partial(_hazard, battle, ship), "a mine, an asteroid")
    if not ship.is_object:
        yield command("board", "put an intruder aboard", partial(_board, battle, ship))
        yield command(
            "award", "award Courage", partial(awards.award_in_battle, battle, ship), awards.NOTE
        )
        yield command("clue", "Lucky Break", partial(_lucky_break, battle, ship), "make up a clue")
    yield command("mark", "put a named effect on it", partial(put_mark, ship), "a cloak, your own")
    if ship.marks:
        yield command("lift", "end a named effect", partial(lift_mark, ship))
    joins = desk.why_not_join(battle, ship) is None
    if ship.status == "hidden":
        yield command("reveal", "reveal", d.Reveal(ship.id))
        if joins:
            yield command("ambush", "reveal, and let it act at once", d.Reveal(ship.id, acts=True))
    elif ship.active:
        yield command("hide", "hide", d.Hide(ship.id))
        if joins:
            yield command("join", "let it act this turn", d.Join(ship.id))
    yield command("rename", "rename", partial(_rename, battle, ship))
    yield command("side", "change its side", partial(_change_side, battle, ship), ship.side)
    yield command("remove", "remove", d.RemoveShip(ship.id))
    yield from (stat_command(stat) for stat in every if stat.key)
