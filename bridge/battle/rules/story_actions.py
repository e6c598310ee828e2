"""What the actions on the map, the sides and the story do. `actions.py` has their table."""

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.events import BattleEnded, ClueFound
from bridge.battle.state import PendingChoice
from bridge.battle.trigger_events import Asked, Reminded, Said
from bridge.core import limits
from bridge.core.terms import NO_SIDE

from . import crew, endings, initiative, marks, shared_edits, sides, tasks
from .action_kind import Doing

# The side of intruders whom no ship has sent.
STRANGERS = "boarders"


def say(doing: Doing) -> None:
    ship = doing.subject.id if doing.subject else ""
    doing.log.append(Said(doing.action.text, ship, doing.action.detail("speaker")))


def remind(doing: Doing) -> None:
    doing.log.append(Reminded(doing.action.text))


def give_clue(doing: Doing) -> None:
    doing.log.append(
        ClueFound(doing.ship.id, crew.holder(doing.ship, "science"), doing.action.text)
    )


def reveal(doing: Doing) -> None:
    """Bring in a hidden ship. It takes part in this turn if Initiative is still to come."""
    battle, ship = doing.battle, doing.battle.ships.get(doing.action.text)
    if ship is None or ship.status != "hidden":
        return
    shared_edits.show(battle, ship, doing.log)
    if battle.phase == "initiative" and (battle.up or battle.queue) and not ship.is_object:
        battle.queue = (ship.id, *battle.queue)
        initiative.give_maneuvers(battle, ship, doing.log)


def make_edit(doing: Doing) -> None:
    """Make the GM's edit that an action holds, for the action's ship and in its bands."""
    battle, action, firing, log, _ = doing
    edit = action.edit
    if isinstance(edit, d.Board) and not edit.intruder.side:
        # A class's boarders belong to whoever flies it.
        sender = battle.ships.get(firing.holder)
        edit = evolve(
            edit, intruder=evolve(edit.intruder, side=sender.side if sender else STRANGERS)
        )
    if isinstance(edit, d.PlaceTerrain) and action.bands:
        edit = d.PlaceTerrain(evolve(edit.terrain, first=action.bands[0], last=action.bands[1]))
    if isinstance(edit, d.ShipEdit):
        edit = evolve(edit, ship=doing.ship.id)
    assert isinstance(edit, d.Edit)
    shared_edits.make_if_allowed(battle, edit, log)


def lift_mark(doing: Doing) -> None:
    for mark in doing.ship.marks:
        if mark.name.casefold() == doing.action.text.casefold():
            marks.lift(doing.ship, mark.name, doing.log)


def clear_terrain(doing: Doing) -> None:
    for at, piece in reversed(list(enumerate(doing.battle.terrain))):
        if piece.name.casefold() == doing.action.text.casefold():
            marks.remove(doing.battle, at, doing.log)


def change_side(doing: Doing) -> None:
    shared_edits.make_if_allowed(
        doing.battle, d.ChangeSide(doing.ship.id, doing.action.text), doing.log
    )


def make_allies(doing: Doing) -> None:
    sides.make_allies(doing.battle, doing.ship.side, doing.action.text, doing.log)


def make_enemies(doing: Doing) -> None:
    sides.make_enemies(doing.battle, doing.ship.side, doing.action.text, doing.log)


def make_neutral(doing: Doing) -> None:
    sides.make_neutral(doing.battle, doing.ship.side, doing.log)


def drop_objective(doing: Doing) -> None:
    """Drop a side's objectives of one kind, or only that for one task."""
    battle, action = doing.battle, doing.action
    for at, goal in reversed(list(enumerate(battle.objectives))):
        named = (goal.side, goal.kind) == (action.detail("for"), action.text)
        if named and action.detail("task") in ("", goal.task):
            shared_edits.make_if_allowed(battle, d.DropObjective(at), doing.log)


def open_task(doing: Doing) -> None:
    if task := doing.battle.task(doing.action.text):
        tasks.open_up(doing.battle, task, doing.log)


def advance_task(doing: Doing) -> None:
    battle, action = doing.battle, doing.action
    if task := battle.task(action.detail("task")):
        tasks.advance(battle, task, action.detail("for"), action.amount, doing.log)


def set_flag(doing: Doing) -> None:
    doing.battle.flags = tuple(dict.fromkeys((*doing.battle.flags, doing.action.text)))


def clear_flag(doing: Doing) -> None:
    doing.battle.flags = tuple(each for each in doing.battle.flags if each != doing.action.text)


def ask(doing: Doing) -> None:
    """Put a choice to a ship, behind whatever else is waiting."""
    battle, action, firing, log, _ = doing
    if sum(isinstance(each, PendingChoice) for each in battle.pending) < limits.WAITING:
        log.append(Asked(doing.ship.id, action.text))
        battle.pending += (PendingChoice(doing.ship.id, action, firing),)


def end_battle(doing: Doing) -> None:
    """End the battle with a named outcome, which one side has won, lost or drawn."""
    battle, action = doing.battle, doing.action
    side, result = action.detail("for"), action.detail("result")
    foes = [ship.side for ship in battle.present() if battle.opposed(side, ship.side)]
    winners = {
        "won": endings.with_allies(battle, [side]),
        "lost": endings.with_allies(battle, foes) or (NO_SIDE,),
    }.get(result, ())
    battle.outcome = BattleEnded(winners, "trigger", name=action.text)
    doing.log.append(battle.outcome)
