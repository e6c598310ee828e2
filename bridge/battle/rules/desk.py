"""The GM's edits. Each has a check and an effect, and `EDITS` at the end is their table."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.effects import Mark
from bridge.battle.events import BattleEnded, CourageSource, InitiativePlace
from bridge.battle.specs import ShipSetup
from bridge.battle.state import Battle, Pending, PendingRoll, Ship
from bridge.core import dice, limits
from bridge.core.errors import Refused
from bridge.core.records import GM, Event
from bridge.core.terms import ARCS, BANDS, FACINGS, Status

from . import (
    advancement,
    arrivals,
    courage,
    crew_changes,
    damage,
    initiative,
    intruders,
    marks,
    named_rolls,
    stats,
    turn,
)


class EditRule(NamedTuple):
    """One kind of edit's check and effect, as a `Rule` is for a kind of order."""

    why_not: Callable[[Battle, Any], str | None]
    carry_out: Callable[[Battle, Any, list[Event]], None]


def why_not(battle: Battle, edit: d.Edit) -> str | None:
    """Return the reason that a GM's edit would be refused, or None."""
    if not battle.desk:
        return "edits can be made only at the GM's desk"
    rule = EDITS.get(type(edit))
    return rule.why_not(battle, edit) if rule else "there is no such edit"


def carry_out(battle: Battle, edit: d.Edit, log: list[Event]) -> None:
    """Make an edit that `why_not` allows, and log its events."""
    EDITS[type(edit)].carry_out(battle, edit, log)


def unremoved_ships(battle: Battle) -> list[Ship]:
    """List every ship that the GM has not removed, even if it is hidden or out."""
    return [ship for ship in battle.ships.values() if ship.status != "removed"]


def sides(battle: Battle) -> list[str]:
    """List the sides of the ships that the GM has not removed."""
    return list(dict.fromkeys(ship.side for ship in unremoved_ships(battle)))


# Edits of the battle as a whole.


def _why_not_begin(battle: Battle, edit: d.Begin) -> str | None:
    if battle.phase != "muster" or battle.outcome:
        return "the fight has begun"
    return None if any(s.active for s in battle.ships.values()) else "add a ship first"


def _begin(battle: Battle, edit: d.Begin, log: list[Event]) -> None:
    """Start a turn. Before the first one, the ships that were placed come into sight."""
    if battle.turn == 0:
        for ship in battle.ships.values():
            log += arrivals.entrance_events(ship) if ship.active else ()
        arrivals.arrive(battle, 1, log)
    turn.begin_turn(battle, log)


def _why_not_end(battle: Battle, edit: d.EndBattle) -> str | None:
    if battle.turn == 0:
        return "the fight has not begun"
    known = {ship.side for ship in battle.present()}
    return None if known.issuperset(edit.winners) else "there is no such side"


def _end(battle: Battle, edit: d.EndBattle, log: list[Event]) -> None:
    """End the battle with the winners that the GM has named."""
    battle.outcome = BattleEnded(tuple(dict.fromkeys(edit.winners)), "gm")
    log.append(battle.outcome)


def _why_not_side(side: str) -> str | None:
    """Return why a side cannot have this name, or None."""
    return f'a side cannot be "{GM}"' if side == GM else limits.text_problem(side, "the side")


def _why_not_add(battle: Battle, edit: d.AddShip) -> str | None:
    setup = edit.setup
    if len(unremoved_ships(battle)) >= limits.SHIPS:
        return f"a battle has at most {limits.SHIPS} ships; remove one first"
    if len({*sides(battle), setup.side}) > limits.SIDES:
        return f"a battle has at most {limits.SIDES} sides"
    if not 1 <= setup.band <= BANDS or setup.facing not in FACINGS:
        return "that is off the map"
    return limits.text_problem(setup.name, "the name") or _why_not_side(setup.side)


def _add_ship(battle: Battle, edit: d.AddShip, log: list[Event]) -> None:
    place_new_ship(battle, arrivals.add_ship(battle, edit.setup, edit.retired), edit.setup, log)


def place_new_ship(battle: Battle, ship: Ship, setup: ShipSetup, log: list[Event]) -> None:
    """Show a newly added ship, or keep it hidden, and log it for the GM."""
    hidden = setup.hidden or setup.arrives is not None
    if hidden:
        ship.name = arrivals.free_name(ship, list(battle.ships.values()))
    else:
        _show(battle, ship, log)
    if stats.is_unseen(battle, ship):
        log.append(d.ShipAdded(arrivals.entered_event(ship), hidden))


def _show(battle: Battle, ship: Ship, log: list[Event]) -> None:
    """Bring a hidden ship into the battle, renaming any other hidden ship of the same name."""
    arrivals.enter(battle, ship, log if battle.turn else [])
    ship.withheld = False
    # A hidden ship gives way, or its name would show in the label that this one got.
    for other in battle.ships.values():
        if other.status == "hidden" and other.name.casefold() == ship.name.casefold():
            other.name = arrivals.free_name(other, list(battle.ships.values()))
            log.append(d.Renamed(other.id, other.name, secret=True))


def _why_no_mark(mark: Mark, others: int) -> str | None:
    """Return why a mark or terrain cannot be added to so many `others`, or None."""
    if others >= limits.MARKS:
        return f"the limit is {limits.MARKS}; remove one first"
    if not 1 <= len(mark.effects) <= limits.EFFECTS or (mark.turns or 1) < 1:
        return f"it needs 1 to {limits.EFFECTS} effects, and must last for at least a turn"
    return limits.text_problem(mark.name, "the name")


def _why_not_place_terrain(battle: Battle, edit: d.PlaceTerrain) -> str | None:
    if not 1 <= edit.terrain.first <= edit.terrain.last <= BANDS:
        return "that is off the map"
    return _why_no_mark(edit.terrain, len(battle.terrain))


def _place_terrain(battle: Battle, edit: d.PlaceTerrain, log: list[Event]) -> None:
    marks.place(battle, edit.terrain, log)


def _why_not_remove_terrain(battle: Battle, edit: d.RemoveTerrain) -> str | None:
    return None if 0 <= edit.index < len(battle.terrain) else "there is no such terrain"


def _remove_terrain(battle: Battle, edit: d.RemoveTerrain, log: list[Event]) -> None:
    marks.remove(battle, edit.index, log)


def _why_no_remark(edit: d.Note | d.FreeRoll) -> str | None:
    """Return why a GM's note or free roll is refused, or None."""
    if isinstance(edit, d.Note):
        return limits.text_problem(edit.text, "the note", limits.PROSE, lines=True)
    if edit.again not in dice.AGAINS:
        return "a pool is 10-again, 9-again or 8-again"
    return None if abs(edit.dice) <= limits.POOL else f"a pool is at most {limits.POOL} dice"


def note_or_roll_event(edit: d.Note | d.FreeRoll) -> Event:
    """Return the event of a note or a free roll. These change no state, so all scenes share
    them.
    """
    if reason := _why_no_remark(edit):
        raise Refused(reason)
    if isinstance(edit, d.Note):
        return d.Noted(edit.text)
    return d.RolledFreely(dice.score(free_pool(edit), edit.throw))


def free_pool(roll: d.FreeRoll, number: int = 0) -> dice.Pool:
    """Return the pool of a GM's free roll. `number` gives each such roll its own seeded dice."""
    parts = (("pool", roll.dice),)
    return dice.Pool("free", "", "", parts, f"free/{number}", again=roll.again, rote=roll.rote)


# Edits of one ship.


def _set_stat(battle: Battle, ship: Ship, edit: d.Set, log: list[Event]) -> None:
    """Set one of a ship's stats, and log its old and new values."""
    stat, secret = stats.find(battle, ship, edit), stats.is_unseen(battle, ship)
    assert stat is not None
    log.append(d.Edited(ship.id, edit.what, edit.key, stat.value, edit.value, secret=secret))
    stats.put(battle, ship, edit, [] if secret else log)


def _why_not_rename(battle: Battle, ship: Ship, edit: d.Rename) -> str | None:
    taken = (other.name.casefold() for other in battle.ships.values() if other is not ship)
    if edit.name.casefold() in taken:
        return f"there is already a ship called {edit.name}"
    return limits.text_problem(edit.name, "the name")


def _rename(battle: Battle, ship: Ship, edit: d.Rename, log: list[Event]) -> None:
    ship.name = edit.name
    log.append(d.Renamed(ship.id, edit.name, secret=stats.is_unseen(battle, ship)))


def _why_not_hide(battle: Battle, ship: Ship, edit: d.Hide) -> str | None:
    return None if ship.active else f"{ship.name} is {ship.status}"


def _take_off(battle: Battle, ship: Ship, edit: d.Hide | d.RemoveShip, log: list[Event]) -> None:
    """Hide or remove a ship, and take it out of this turn's order and rolls."""
    status: Status = "hidden" if isinstance(edit, d.Hide) else "removed"
    log.append(d.Vanished(ship.id, secret=stats.is_unseen(battle, ship)))
    met = ship.withheld or not stats.is_unseen(battle, ship)
    ship.status, ship.withheld = status, met
    ship.last_action, ship.trade, ship.maneuvers = False, None, 0
    if status == "removed" and not met:
        # Nobody has heard of it, so its label is free again.
        del battle.ships[ship.id]
        battle.clues = tuple(
            evolve(c, reveals="") if c.reveals == ship.id else c for c in battle.clues
        )
    battle.places = tuple([place for place in battle.places if place.ship != ship.id])
    battle.queue = tuple([key for key in battle.queue if key != ship.id])
    battle.up = "" if battle.up == ship.id else battle.up
    battle.objectives = tuple(
        evolve(goal, ships=tuple([key for key in goal.ships if key != ship.id]))
        if status == "removed"
        else goal
        for goal in battle.objectives
        if status != "removed" or goal.ships != (ship.id,)
    )
    pending: list[Pending] = []
    for task in battle.pending:
        if isinstance(task, PendingRoll) and task.sets_order:
            if pools := tuple([pool for pool in task.pools if pool.owner != ship.id]):
                pending.append(evolve(task, pools=pools))
        elif turn.still_applies(battle, task):
            pending.append(task)
    battle.pending = tuple(pending)


def why_not_join(battle: Battle, ship: Ship) -> str | None:
    """Return why a ship that has just come in cannot be given a part in this turn, or None."""
    if battle.phase == "muster" or battle.ending:
        return "no turn is under way"
    if ship.trade or ship.id in (battle.up, *battle.queue, *(each.ship for each in battle.places)):
        return f"{ship.name} already takes part in this turn"
    return (
        "wait for the Initiative roll" if battle.phase == "initiative" and not battle.up else None
    )


def _why_not_join_now(battle: Battle, ship: Ship, edit: d.Join) -> str | None:
    return why_not_join(battle, ship) if ship.active else f"{ship.name} is {ship.status}"


def _join(battle: Battle, ship: Ship, edit: d.Join | d.Reveal, log: list[Event]) -> None:
    """Give a ship the next go in this turn, with fresh Maneuvers. It trades if nobody has
    rolled.
    """
    log.append(d.Joined(ship.id))
    if not ship.tally.orders:
        turn.give_maneuvers(battle, ship, log)
    battle.queue = (ship.id, *battle.queue)
    if battle.phase != "initiative":
        order = initiative.turn_order(battle, battle.phase)
        gone = len([key for key in order if key not in battle.queue])
        at = gone if order == initiative.turn_order(battle, "movement") else len(order) - gone
        battle.places = (*battle.places[:at], InitiativePlace(ship.id, 0, 0), *battle.places[at:])


def _why_not_reveal(battle: Battle, ship: Ship, edit: d.Reveal) -> str | None:
    if ship.status != "hidden":
        return f"{ship.name} is not hidden"
    return why_not_join(battle, ship) if edit.acts else None


def _reveal(battle: Battle, ship: Ship, edit: d.Reveal, log: list[Event]) -> None:
    """Bring a hidden ship into the battle, and into this turn if the edit says so."""
    _show(battle, ship, log)
    if battle.turn == 0:
        log.append(d.Revealed(ship.id, secret=True))
    if edit.acts:
        _join(battle, ship, edit, log)


def _why_not_put_mark(battle: Battle, ship: Ship, edit: d.PutMark) -> str | None:
    return _why_no_mark(edit.mark, len(ship.marks))


def _put_mark(battle: Battle, ship: Ship, edit: d.PutMark, log: list[Event]) -> None:
    """Put a mark on a ship. Only the GM is told if the players have yet to see that ship."""
    secret = stats.is_unseen(battle, ship)
    marks.put(ship, edit.mark, [] if secret else log)
    if secret:
        log.append(d.MarkPlanted(ship.id, edit.mark.name))


def _why_not_lift_mark(battle: Battle, ship: Ship, edit: d.LiftMark) -> str | None:
    return None if marks.named(ship, edit.name) else f"{ship.name} has no such effect"


def _lift_mark(battle: Battle, ship: Ship, edit: d.LiftMark, log: list[Event]) -> None:
    """Take a mark off a ship. Only the GM is told if the players have yet to see that ship."""
    secret = stats.is_unseen(battle, ship)
    marks.lift(ship, edit.name, [] if secret else log)
    if secret:
        log.append(d.MarkPlanted(ship.id, edit.name, lifted=True))


def _why_not_board(battle: Battle, ship: Ship, edit: d.Board) -> str | None:
    intruder = edit.intruder
    if ship.status not in ("active", "hidden"):
        return f"{ship.name} is out of the fight"
    if not battle.opposed(ship.side, intruder.side):
        return "an intruder cannot be on the same side as the ship that it boards"
    figures = intruder.pool, intruder.defence, intruder.health - 1
    if not all(0 <= figure <= limits.POOL for figure in figures):
        return (
            f"an intruder's pool and Defence must be 0 to {limits.POOL}, and it needs some Health"
        )
    return limits.text_problem(intruder.name, "the name") or _why_not_side(intruder.side)


def _board(battle: Battle, ship: Ship, edit: d.Board, log: list[Event]) -> None:
    """Put an intruder aboard: at once, or when the ship appears if it is still unseen."""
    if stats.is_unseen(battle, ship):
        ship.boarders_due += (edit.intruder,)
        log.append(d.BoarderPlanted(ship.id, edit.intruder.name))
    else:
        intruders.board(ship, edit.intruder, log)


def _why_not_change_side(battle: Battle, ship: Ship, edit: d.ChangeSide) -> str | None:
    others = {other.side for other in unremoved_ships(battle) if other is not ship}
    if len({*others, edit.side}) > limits.SIDES:
        return f"a battle has at most {limits.SIDES} sides"
    return f"it is already on {edit.side}" if edit.side == ship.side else _why_not_side(edit.side)


def _change_side(battle: Battle, ship: Ship, edit: d.ChangeSide, log: list[Event]) -> None:
    """Move a ship to another side, where its old allies' signals no longer count."""
    ship.side, ship.quarry, ship.recalled = edit.side, "", False
    log.append(d.SideChanged(ship.id, edit.side, secret=stats.is_unseen(battle, ship)))


def _why_not_make_clue(battle: Battle, ship: Ship, edit: d.MakeClue) -> str | None:
    return arrivals.why_no_made_clue(battle, ship, edit.officer, edit.text)


def _make_clue(battle: Battle, ship: Ship, edit: d.MakeClue, log: list[Event]) -> None:
    """Give an officer a Lucky Break with the GM's own clue."""
    arrivals.find_clue(ship, edit.officer, edit.text, log)


def _why_not_rewrite(battle: Battle, ship: Ship, edit: d.Rewrite) -> str | None:
    return advancement.why_not_rewrite(ship.crew, edit.sheet)


def _rewrite(battle: Battle, ship: Ship, edit: d.Rewrite, log: list[Event]) -> None:
    """Replace an officer's sheet, keeping their wounds."""
    sheet, secret = edit.sheet, stats.is_unseen(battle, ship)
    officer, was = ship.officers[sheet.station], ship.crew.sheets[sheet.station]
    officer.health = advancement.health_after(was, sheet, officer.health)
    if len(sheet.aspects) < len(was.aspects):
        # Aspects are remembered by position, and the positions may have moved.
        officer.aspects_used = officer.aspects_turned = ()
    ship.crew = ship.crew.with_sheet(sheet)
    log.append(d.Rewritten(ship.id, sheet.station, sheet.name, edit.text, secret=secret))


def _change_crew(battle: Battle, ship: Ship, edit: d.ChangeCrew, log: list[Event]) -> None:
    log.append(crew_changes.carry_out(battle, ship, edit, stats.is_unseen(battle, ship)))


def _roll_from_sheet(battle: Battle, ship: Ship, edit: d.NamedRoll, log: list[Event]) -> None:
    log.append(named_rolls.carry_out(battle, ship, edit))


def _why_not_in_fight(battle: Battle, ship: Ship) -> str | None:
    return None if ship.active and battle.turn else f"{ship.name} is not in the fight"


def _why_not_hazard(battle: Battle, ship: Ship, edit: d.Hazard) -> str | None:
    if reason := _why_not_in_fight(battle, ship):
        return reason
    if edit.arc not in ARCS or edit.system not in ship.spec.systems:
        return "there is no such arc or system"
    return None if 1 <= edit.damage <= limits.BOXES else f"damage must be 1 to {limits.BOXES}"


def _hit_with_hazard(battle: Battle, ship: Ship, edit: d.Hazard, log: list[Event]) -> None:
    damage.strike(battle, ship, edit.damage, edit.arc, edit.system, "", log)


def _why_not_award(battle: Battle, ship: Ship, edit: d.Award) -> str | None:
    if reason := _why_not_in_fight(battle, ship):
        return reason
    if edit.officer not in ship.officers or edit.source not in get_args(CourageSource):
        return "there is no such officer or award"
    if ship.officers[edit.officer].courage >= courage.most(battle, ship):
        return "Courage is full"
    return limits.text_problem(edit.text or "-", "the text", limits.PROSE)


def _award_courage(battle: Battle, ship: Ship, edit: d.Award, log: list[Event]) -> None:
    courage.regain(battle, ship, edit.officer, edit.source, edit.text, log)


def _ship_rule(
    why_not_ship: Callable[[Battle, Ship, Any], str | None],
    edit_ship: Callable[[Battle, Ship, Any, list[Event]], None],
) -> EditRule:
    """Make the rule for an edit of one ship, from a check and an effect that take that ship."""

    def check(battle: Battle, edit: d.ShipEdit) -> str | None:
        ship = battle.ships.get(edit.ship)
        if ship is None or ship.status == "removed":
            return "there is no such ship"
        return why_not_ship(battle, ship, edit)

    return EditRule(
        check, lambda battle, edit, log: edit_ship(battle, battle.ships[edit.ship], edit, log)
    )


_REMARK = EditRule(
    lambda _, edit: _why_no_remark(edit), lambda _, edit, log: log.append(note_or_roll_event(edit))
)
# No rule here asks who makes the edit: `why_not` alone keeps edits to the GM's desk.
EDITS: dict[type, EditRule] = {
    d.Begin: EditRule(_why_not_begin, _begin),
    d.EndBattle: EditRule(_why_not_end, _end),
    d.AddShip: EditRule(_why_not_add, _add_ship),
    d.PlaceTerrain: EditRule(_why_not_place_terrain, _place_terrain),
    d.RemoveTerrain: EditRule(_why_not_remove_terrain, _remove_terrain),
    d.Note: _REMARK,
    d.FreeRoll: _REMARK,
    d.Set: _ship_rule(stats.why_not, _set_stat),
    d.Rename: _ship_rule(_why_not_rename, _rename),
    d.Hide: _ship_rule(_why_not_hide, _take_off),
    d.RemoveShip: _ship_rule(lambda *_: None, _take_off),
    d.Join: _ship_rule(_why_not_join_now, _join),
    d.Reveal: _ship_rule(_why_not_reveal, _reveal),
    d.PutMark: _ship_rule(_why_not_put_mark, _put_mark),
    d.LiftMark: _ship_rule(_why_not_lift_mark, _lift_mark),
    d.Board: _ship_rule(_why_not_board, _board),
    d.ChangeSide: _ship_rule(_why_not_change_side, _change_side),
    d.MakeClue: _ship_rule(_why_not_make_clue, _make_clue),
    d.Rewrite: _ship_rule(_why_not_rewrite, _rewrite),
    d.ChangeCrew: _ship_rule(crew_changes.why_not, _change_crew),
    d.NamedRoll: _ship_rule(named_rolls.why_not, _roll_from_sheet),
    d.Hazard: _ship_rule(_why_not_hazard, _hit_with_hazard),
    d.Award: _ship_rule(_why_not_award, _award_courage),
}
