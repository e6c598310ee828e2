"""What the GM can do with a crew's sheets, in any scene: show them, and change them."""

from collections.abc import Callable, Iterator
from functools import partial

from bridge.battle import edits as d
from bridge.battle.rules import crew_changes, shared_edits
from bridge.battle.specs import Crew
from bridge.battle.state import Battle, Ship
from bridge.game import flow
from bridge.game.game import Game
from bridge.present.questions import (
    QuestionSequence,
)
from bridge.present.sheets import sheet_lines

from . import sheet_edits
from .command import CommandEntry, CommandResult, TextToShow
from .roll_parser import ShipCrew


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
