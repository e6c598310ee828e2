"""What the GM can do with a crew's sheets, in any scene: roll from them, and change them."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.orders import Boost
from bridge.battle.rules import boosts, crew_changes, desk, shared_edits
from bridge.battle.specs import Crew, Sheet
from bridge.battle.state import Battle, Ship
from bridge.core import limits, odds
from bridge.core.dice import Pool, Throw
from bridge.core.errors import Refused
from bridge.game import flow, gm
from bridge.game.game import Game
from bridge.present.narration.line import percent, pool_name, pool_parts_text
from bridge.present.questions import (
    DiceQuestion,
    PendingQuestion,
    QuestionSequence,
    Remark,
    ask_for_faces,
    ask_number,
    ask_text,
    ask_to_confirm,
    ask_which,
)
from bridge.present.scenes.check import chances_text
from bridge.present.sheets import sheet_lines

from . import sheet_edits
from .command import CommandEntry, CommandResult, TextToShow
from .roll_parser import ParsedRoll, ShipCrew, close_trait, parse_roll

_LIKELY_SUCCESSES, _LONGEST_ROLL = 5, 200


def _crewed_ships(battle: Battle) -> list[Ship]:
    return [ship for ship in shared_edits.unremoved_ships(battle) if not ship.is_object]


def crews(game: Game) -> list[ShipCrew]:
    """The crews whose sheets the GM can use now: every ship's in a battle, or else the party's."""
    party = [game.progress.party] if game.progress else []
    found = []
    for ship in _crewed_ships(game.scene) if isinstance(game.scene, Battle) else party:
        seat = game.seating.of(ship.id)
        found.append(ShipCrew(ship.id, ship.name, ship.crew, seat.players, seat.control == "human"))
    return found


def _why_not(game: Game, roll: d.NamedRoll) -> str | None:
    """Why the rules would refuse this roll from a sheet, or None."""
    if isinstance(game.scene, Battle):
        return desk.why_not(game.scene, roll)
    return flow.why_not_edit_party(game.steps[game.head], roll)


def _pool(asked: ParsedRoll, boost: Boost, key: str = "") -> Pool:
    """The dice pool of a typed roll, with any extra dice."""
    if asked.ship_crew is None or asked.sheet is None:
        return asked.sheet_roll.pool("", "", (("pool", asked.sheet_roll.modifier),))
    parts = asked.sheet_roll.parts(asked.sheet) + boosts.dice_of(boost)
    return asked.sheet_roll.pool(asked.ship_crew.ship, asked.sheet.station, parts, key)


def _chances(asked: ParsedRoll) -> Remark:
    """A remark with the pool of a typed roll, and its chances of 1 to 5 successes."""
    pool = _pool(asked, Boost())
    spread = odds.pool_distribution(pool)
    each = (f"{n}: {percent(sum(spread[n:]))}" for n in range(1, _LIKELY_SUCCESSES + 1))
    mean = sum(n * chance for n, chance in enumerate(spread))
    said = f"{mean:.1f} successes on average."
    if asked.sheet:
        said = f"{asked.sheet.name}, {pool_name(pool)}: {pool_parts_text(pool.parts)}."
    return Remark(f"{said}\nChance of at least {', '.join(each)}")


def _roll_from_sheet(
    game: Game, asked: ParsedRoll, ship_crew: ShipCrew, sheet: Sheet
) -> QuestionSequence[CommandResult]:
    """Make a named officer's roll, after asking about Courage, Speech dice and real dice."""
    key = f"named/{sum(isinstance(step.answer, d.NamedRoll) for step in game.played)}"

    def roll(boost: Boost) -> d.NamedRoll:
        pool = _pool(asked, boost, key)
        return d.NamedRoll(ship_crew.ship, pool, Throw(), boost, not ship_crew.is_the_players)

    if reason := _why_not(game, roll(boost := Boost())):
        raise Refused(reason)
    ways = {boost: "No Courage", Boost(insight=True): "Flash of Insight"}
    ways |= {Boost(aspect=at): f'"{aspect.text}"' for at, aspect in enumerate(sheet.aspects)}
    ways = {way: name for way, name in ways.items() if not _why_not(game, roll(way))}
    if len(ways) > 1:
        shown = {way: f"{chances_text(roll(way).pool)}: {name}" for way, name in ways.items()}
        boost = yield ask_which(f"Does {sheet.name} spend 1 Courage?", shown)
    held = game.scene.ships[ship_crew.ship].speech_dice if isinstance(game.scene, Battle) else ()
    if held and not _why_not(game, roll(evolve(boost, speech=1))):
        boost = evolve(boost, speech=(yield ask_number("Speech dice", 0, len(held), 0)))
    pool = roll(boost).pool
    typed = (
        (yield from ask_for_faces([DiceQuestion(sheet.name, pool)])) if game.is_typed(pool) else {}
    )
    return evolve(roll(boost), throw=typed.get(key) or game.throw(pool))


def _unskilled(asked: ParsedRoll, ship_crew: ShipCrew, sheet: Sheet) -> PendingQuestion:
    """The question of whether to roll a Skill that nobody aboard has, which may be a typing
    slip.
    """
    close, pool = close_trait(asked.unknown, ship_crew.crew), _pool(asked, Boost())
    prompt = f"Nobody on {ship_crew.name} has {asked.unknown}"
    prompt += f"; you may mean {close}." if close else "."
    prompt += f" Does {sheet.name} roll unskilled, with {pool_parts_text(pool.parts)}?"
    return ask_to_confirm(prompt, f"roll {pool_name(pool)}")


def roll(game: Game) -> QuestionSequence[CommandResult]:
    """Ask for any roll, as a number of dice or from an officer's sheet, and make it."""

    def read(text: str) -> ParsedRoll:
        found = parse_roll(asking.read(text), crews(game))
        if _pool(found, Boost()).size > limits.POOL:
            raise Refused(f"a pool is at most {limits.POOL} dice")
        return found

    asking = ask_text("Dice, or an officer and two traits", "6", _LONGEST_ROLL)
    asked = yield asking._replace(read=read, remark=_chances)
    if asked.ship_crew and asked.sheet:
        if asked.unknown:
            yield _unskilled(asked, asked.ship_crew, asked.sheet)
        return (yield from _roll_from_sheet(game, asked, asked.ship_crew, asked.sheet))
    return gm.free_roll(
        game, asked.sheet_roll.modifier, asked.sheet_roll.again, asked.sheet_roll.rote
    )


def _show_sheet(game: Game, ship_crew: ShipCrew) -> QuestionSequence[CommandResult]:
    """Ask whose sheet to show, and return it with their present Health and Courage."""
    sheet = yield from sheet_edits.ask_whose_sheet(ship_crew.crew)
    key, scene = sheet.station, game.scene
    if isinstance(scene, Battle):
        state = scene.ships[ship_crew.ship].officers[key]
        health, courage = state.health, state.courage
    else:
        member = flow.party_now(game.played).members[key]
        health, courage = member.health, member.courage
    now = f"Health {health} of {sheet.health} · Courage {courage}"
    shared = [] if sheet.values else [f"The crew's Values: {', '.join(ship_crew.crew.values)}"]
    return TextToShow(
        f"{sheet.name}, {sheet.post}", (now, *sheet_lines(ship_crew.crew, key), *shared)
    )


def _rewrite(
    ship_crew: ShipCrew, ask: Callable[[Crew], QuestionSequence[list[sheet_edits.SheetChange]]]
) -> QuestionSequence[CommandResult]:
    """Ask questions that change some of a crew's sheets, and return an edit for each."""
    changes = yield from ask(ship_crew.crew)
    return [d.Rewrite(ship_crew.ship, sheet, text) for sheet, text in changes]


def _edit_sheet(game: Game, ship_crew: ShipCrew) -> QuestionSequence[CommandResult]:
    """Ask for any change to a sheet, or to who is in the crew, and return its edits."""
    scene, why_not = game.scene, "officers join, leave and change seats on a battle's map"
    if isinstance(scene, Battle):
        why_not = crew_changes.why_not_now(scene, scene.ships[ship_crew.ship]) or ""
    changes = yield from sheet_edits.edit(ship_crew.crew, why_not)
    if isinstance(changes, sheet_edits.Reseated):
        return d.ChangeCrew(ship_crew.ship, *changes.change, changes.text)
    return [d.Rewrite(ship_crew.ship, sheet, text) for sheet, text in changes]


def officer_commands(game: Game, ship_crew: ShipCrew) -> Iterator[CommandEntry]:
    """The GM's commands for one crew's sheets and experience."""
    target = ship_crew.ship if isinstance(game.scene, Battle) else ""
    for key, label, start in (
        ("sheet", "Show a sheet", partial(_show_sheet, game, ship_crew)),
        ("rewrite", "Edit a sheet", partial(_edit_sheet, game, ship_crew)),
        ("experience", "Give experience", partial(_rewrite, ship_crew, sheet_edits.award)),
        ("advance", "Spend experience", partial(_rewrite, ship_crew, sheet_edits.spend)),
    ):
        yield CommandEntry(key, f"{ship_crew.name}: {label}", start, ship=target)
